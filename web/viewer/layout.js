// Where each node stands. A tree that is too large for its room keeps its top rows and one branch below them.

import { COMPACT, reachOf, textWidth } from "./drawing.js";

/** @import { Style } from "./drawing.js" */
/** @import { Lesson, TreeNode } from "./types.js" */

/**
 * @typedef {object} Layout
 * @property {Float64Array} xs The middle of each node; NaN for one that is folded away.
 * @property {[number, number][]} reaches
 * @property {{edge: number, top: number}[]} rows Edges end at `edge`, and labels stand between that and `top`.
 * @property {Style} style
 * @property {number} margin The room for the rows' headings, left of 0.
 * @property {number} width
 * @property {number} height
 * @property {boolean} isPartial Whether nodes are left out for lack of room.
 */

/** The least and the usual length of an edge. */
const GAPS = { full: [20, 52], small: [10, 40], line: [4, 20] };
const NARROWEST_WITH_HEADINGS = 560;

/**
 * @param {TreeNode[]} nodes
 * @returns {number[][]}
 */
function childrenOf(nodes) {
  /** @type {number[][]} */
  const children = nodes.map(() => []);
  nodes.forEach(({ parent }, index) => parent === null || children[parent].push(index));
  return children;
}

/**
 * @param {TreeNode[]} nodes
 * @param {number} index
 * @returns {number[]} From the root down to that node.
 */
export function pathTo(nodes, index) {
  const path = [];
  for (let own = /** @type {number | null} */ (index); own !== null; own = nodes[own].parent) path.unshift(own);
  return path;
}

export class Arranger {
  /** @type {Map<Style, [number, number][]>} */
  reaches = new Map();

  /**
   * @param {Lesson} lesson
   * @param {boolean} hasBoxes
   */
  constructor(lesson, hasBoxes) {
    this.lesson = lesson;
    this.hasBoxes = hasBoxes;
    this.children = childrenOf(lesson.nodes);
  }

  /**
   * @param {Style} style
   * @returns {[number, number][]}
   */
  reachesIn(style) {
    const known = this.reaches.get(style) ?? this.lesson.nodes.map((node) => reachOf(node, style, this.hasBoxes));
    this.reaches.set(style, known);
    return known;
  }

  /**
   * The rows, as close together as `room` demands and their style allows.
   * @param {Style} style
   * @param {number} count
   * @param {number} room
   * @returns {Pick<Layout, "rows" | "height" | "style">}
   */
  stack(style, count, room) {
    const bands = this.lesson.rows.map(({ edge, top, height }) =>
      style === "full" ? [top - edge, height] : [0, COMPACT[style].height],
    );
    const filled = bands.slice(0, count).reduce((sum, [above, height]) => sum + above + height, 0);
    const [least, usual] = GAPS[style];
    const gap = Math.min(Math.max(Math.floor((room - filled) / Math.max(count - 1, 1)), least), usual);
    let bottom = -gap;
    const rows = bands.map(([above, height]) => {
      const edge = bottom + gap;
      bottom = edge + above + height;
      return { edge, top: edge + above };
    });
    return { rows, style, height: filled + gap * (count - 1) };
  }

  /**
   * Sets subtrees side by side, each node midway between its first child and its last.
   * @param {[number, number][]} own Each node's reach.
   * @param {(index: number) => boolean} isFolded
   * @returns {{xs: Float64Array, width: number, spans: [number, number][]}} A span is the reach of a whole subtree.
   */
  pack(own, isFolded) {
    const { nodes } = this.lesson;
    const xs = new Float64Array(nodes.length);
    const reaches = [...own];
    for (let index = nodes.length - 1; index >= 0; index--) {
      const children = this.children[index];
      if (children.length === 0 || isFolded(index)) continue;
      const { middle, width } = line(children, reaches, xs);
      for (const child of children) xs[child] -= middle;
      reaches[index] = [Math.max(reaches[index][0], middle), Math.max(reaches[index][1], width - middle)];
    }
    nodes.forEach(({ parent }, index) => {
      if (parent === null) xs[index] = reaches[0][0];
      else xs[index] += isFolded(parent) ? NaN : xs[parent];
    });
    return { xs, width: reaches[0][0] + reaches[0][1], spans: reaches };
  }

  /**
   * @param {Set<number>} folded The nodes that the reader has folded.
   * @param {number} tip The lowest node of the branch that must be in view.
   * @param {[number, number]} room An infinite room gives the whole tree.
   * @returns {Layout}
   */
  arrange(folded, tip, [across, down]) {
    const { nodes, rows, drawsBoards } = this.lesson;
    const styles = /** @type {Style[]} */ (this.hasBoxes || drawsBoards ? ["full"] : ["full", "small", "line"]);
    const stacks = [rows.length, nodes[tip].row + 1].flatMap((count) =>
      styles.map((style) => this.stack(style, count, down)),
    );
    const stack = stacks.find(({ height }) => height <= down) ?? stacks[stacks.length - 1];
    const reaches = this.reachesIn(stack.style);
    const headings = rows.reduce((widest, { heading }) => Math.max(widest, textWidth(heading) + 10), 0);
    const whole = this.pack(reaches, (index) => folded.has(index));
    const isWhole = whole.width <= across;
    const margin = across >= NARROWEST_WITH_HEADINGS && (!isWhole || whole.width + headings <= across) ? headings : 0;
    if (isWhole) return { ...stack, xs: whole.xs, width: whole.width, reaches, margin, isPartial: false };

    // Step 1: keep as many of the top rows as fit. They stay where they are, whatever the branch is.
    const width = across - margin;
    /** @type {(row: number) => {xs: Float64Array, width: number}} */
    const downTo = (row) => this.pack(reaches, (index) => folded.has(index) || nodes[index].row >= row);
    let lowest = 0;
    while (downTo(lowest + 1).width <= width) lowest++;
    const top = downTo(lowest);
    const xs = top.xs.map((x) => x + (width - top.width) / 2);

    // Step 2: below them, each node of the branch shows its children, moved sideways as far as it takes.
    const path = pathTo(nodes, tip);
    for (let row = lowest + 1; row < path.length && !folded.has(path[row - 1]); row++) {
      const [parent, own] = [path[row - 1], path[row]];
      const [left, right] = whole.spans[parent];
      if (left + right <= width) {
        // All that is below this node fits.
        const shift = Math.min(Math.max(xs[parent], left), width - right) - whole.xs[parent];
        for (let below = parent + 1; nodes[below]?.row >= row; below++) xs[below] = whole.xs[below] + shift;
        break;
      }
      const family = line(this.children[parent], reaches, xs);
      const spare = width - family.width;
      const wanted =
        spare >= 0 ? xs[parent] - family.middle : width / 2 - xs[own] - (reaches[own][1] - reaches[own][0]) / 2;
      const shift = Math.min(Math.max(wanted, Math.min(spare, 0)), Math.max(spare, 0));
      for (const child of this.children[parent]) xs[child] += shift;
    }
    return { ...stack, xs, reaches, margin, width, isPartial: true };
  }
}

/**
 * Sets `siblings` in a line from 0, in `xs`.
 * @param {number[]} siblings
 * @param {[number, number][]} reaches
 * @param {Float64Array} xs
 * @returns {{middle: number, width: number}}
 */
function line(siblings, reaches, xs) {
  let width = 0;
  for (const sibling of siblings) {
    xs[sibling] = width + reaches[sibling][0];
    width = xs[sibling] + reaches[sibling][1];
  }
  return { middle: (xs[siblings[0]] + xs[siblings[siblings.length - 1]]) / 2, width };
}

// One node, about the middle of its top.

import { svg } from "./dom.js";

/** @import { Appearance, Board, Lesson, TreeNode } from "./types.js" */

/**
 * @param {string} kind
 * @param {number} x
 * @param {number} y The middle of the line.
 * @param {string} text
 * @returns {SVGElement[]}
 */
function caption(kind, x, y, text) {
  return text ? [svg("text", { class: kind, x, y, dy: "0.35em" }, text)] : [];
}

/**
 * The outline of a node, as the data of a path.
 * @param {TreeNode} node
 * @param {number} x
 * @param {number} y
 * @returns {string}
 */
export function outline({ kind, body: [width, height] }, x, y) {
  const half = width / 2;
  if (kind === "max") return `M${x} ${y}l${half} ${height}h${-width}z`;
  if (kind === "min") return `M${x - half} ${y}h${width}l${-half} ${height}z`;
  if (kind === "chance") return `M${x} ${y}a${half} ${half} 0 0 0 0 ${height}a${half} ${half} 0 0 0 0 ${-height}z`;
  return `M${x - half} ${y}h${width}v${height}h${-width}z`;
}

/**
 * @param {Board} board
 * @param {Lesson["cells"]} kinds
 * @returns {SVGGElement}
 */
export function drawBoard({ columns, size: [across, down], cells }, kinds) {
  const group = svg("g", { class: "board" });
  cells.forEach((cell, index) => {
    const { text, ink, fill, hasLines } = kinds[cell];
    const x = (index % columns) * across;
    const y = Math.floor(index / columns) * down;
    group.append(svg("rect", { x, y, width: across, height: down, fill, stroke: hasLines ? "#cbd2d9" : fill }));
    const place = { x: x + across / 2, y: y + down / 2, dy: "0.35em" };
    if (text.trim()) group.append(svg("text", { ...place, style: `fill:${ink};font-size:${down * 0.9}px` }, text));
  });
  return group;
}

/**
 * @param {NonNullable<Appearance["boxes"]>} boxes
 * @param {number} left
 * @param {boolean} hasWindows
 * @returns {SVGElement[]}
 */
function drawBoxes({ value, alpha, beta }, left, hasWindows) {
  /** @type {(x: number, y: number, width: number, text: string, hint: string) => SVGElement[]} */
  const box = (x, y, width, text, hint) => [
    svg("rect", { class: "box", x, y, width, height: 25 }),
    ...(text ? caption("written", x + width / 2, y + 12.5, text) : caption("hint", x + 7, y + 8, hint)),
  ];
  const window = hasWindows ? [...box(left, 29, 42, alpha, "α"), ...box(left + 47, 29, 42, beta, "β")] : [];
  return [...box(left, 0, 89, value, "v"), ...window];
}

/**
 * @param {Lesson} lesson
 * @param {number} index
 * @param {Appearance & {isFolded: boolean, isSelected: boolean}} appearance
 * @returns {SVGGElement}
 */
export function drawNode(lesson, index, { look, boxes, isCurrent, isWrong, isFolded, isSelected }) {
  const node = lesson.nodes[index];
  const [width, height] = node.body;
  const half = width / 2;
  const board = lesson.drawsBoards ? node.board : null;
  const group = svg("g", { class: `node ${node.kind} ${look.stage}`, "data-node": index });
  /** @type {(kind: string, gap: number) => SVGElement} */
  const ring = (kind, gap) =>
    svg("rect", { class: kind, x: -half - gap, y: -gap, width: width + 2 * gap, height: height + 2 * gap, rx: 4 });
  if (isCurrent) group.append(ring("halo", 4));
  if (isSelected) group.append(ring("selected", 4));
  group.append(svg("path", { class: "shape", d: outline(board ? { ...node, kind: "leaf" } : node, 0, 0) }));
  if (board) group.append(svg("g", { transform: `translate(${-half})` }, drawBoard(board, lesson.cells)));
  if (isWrong) group.append(ring("wrong", 4), ...caption("wrong-sign", -half - 14, 4, "!"));
  group.append(...caption("label", 0, -11, node.label));

  const below = height + 13;
  if (node.kind === "leaf") {
    group.append(...caption("value", 0, board ? below : height / 2, look.value));
    group.append(...caption("label", 0, board ? below + 22 : below, node.name));
    return group;
  }
  group.append(...caption("label end", -half - 5, 27, node.name));
  group.append(...caption("value", 0, below, isFolded ? "⊞" : node.hasMore ? "…" : ""));
  if (boxes) {
    group.append(...drawBoxes(boxes, half + 5, lesson.hasWindows));
  } else {
    group.append(...caption("value start", half + 5, 10, look.value));
    group.append(...caption("window start", half + 5, 29, look.window));
    group.append(...caption("remark start", half + 5, 46, look.remark));
  }
  return group;
}

// The sizes come from the engine's layout. Only the packing is done again here, since folding changes it.

/** @import { TreeNode } from "./types.js" */

/**
 * @param {TreeNode[]} nodes
 * @returns {number[][]}
 */
export function childrenOf(nodes) {
  /** @type {number[][]} */
  const children = nodes.map(() => []);
  nodes.forEach(({ parent }, index) => parent === null || children[parent].push(index));
  return children;
}

/**
 * The middle of each node, or NaN for one that is folded away; and the whole width.
 * @param {TreeNode[]} nodes
 * @param {number[][]} children
 * @param {Set<number>} folded
 * @returns {{xs: Float64Array, width: number}}
 */
export function pack(nodes, children, folded) {
  const xs = new Float64Array(nodes.length);
  const reaches = nodes.map((node) => node.reach);
  for (let index = nodes.length - 1; index >= 0; index--) {
    const own = children[index];
    if (own.length === 0 || folded.has(index)) continue;
    let next = 0;
    for (const child of own) {
      xs[child] = next + reaches[child][0];
      next = xs[child] + reaches[child][1];
    }
    const middle = (xs[own[0]] + xs[own[own.length - 1]]) / 2;
    for (const child of own) xs[child] -= middle;
    reaches[index] = [Math.max(reaches[index][0], middle), Math.max(reaches[index][1], next - middle)];
  }
  nodes.forEach(({ parent }, index) => {
    if (parent === null) xs[index] = reaches[0][0];
    else xs[index] += folded.has(parent) ? NaN : xs[parent];
  });
  return { xs, width: reaches[0][0] + reaches[0][1] };
}

// Redrawing that leaves alone what has not changed: a replaced button would lose a click that is under way.

/**
 * The fields whose typing has not been sent yet, and must stay.
 * @type {WeakSet<Element>}
 */
export const typedInto = new WeakSet();

/**
 * Makes `parent`'s children like the `fresh` ones. Controls with the same markup must stand for the same command.
 * @param {Element} parent
 * @param {Node[]} fresh
 */
export function update(parent, ...fresh) {
  const old = [...parent.childNodes];
  old.slice(fresh.length).forEach((node) => node.remove());
  fresh.forEach((node, index) => (old[index] ? updateOne(old[index], node) : parent.append(node)));
}

/**
 * @param {ChildNode} old
 * @param {Node} fresh
 */
function updateOne(old, fresh) {
  if (old === fresh) return;
  if (!(old instanceof Element) || !old.cloneNode().isEqualNode(fresh.cloneNode())) {
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
    return;
  }
  const { value } = /** @type {HTMLInputElement} */ (fresh);
  update(old, ...fresh.childNodes);
  const isField = old instanceof HTMLSelectElement || old instanceof HTMLInputElement;
  if (isField && !typedInto.has(old)) old.value = value;
}

// The view as a file.

import { download } from "./dom.js";

/** A file has no style sheet, so each element takes these with it. */
const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linejoin",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
];

/**
 * @param {SVGSVGElement} view
 * @returns {string}
 */
function standalone(view) {
  const copy = /** @type {SVGSVGElement} */ (view.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  view.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(element);
    copies[index].setAttribute("style", PAINT.map((name) => `${name}:${style.getPropertyValue(name)}`).join(";"));
  });
  copy.setAttribute("width", String(view.clientWidth));
  copy.setAttribute("height", String(view.clientHeight));
  copy.setAttribute("style", `background:${getComputedStyle(view).backgroundColor}`);
  return new XMLSerializer().serializeToString(copy);
}

/** @param {SVGSVGElement} view */
export function saveSvg(view) {
  download("tree.svg", new Blob([standalone(view)], { type: "image/svg+xml" }));
}

/** @param {SVGSVGElement} view */
export async function savePng(view) {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(standalone(view))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * view.clientWidth, 2 * view.clientHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download("tree.png", await canvas.convertToBlob());
}

// The whole viewer: the tree, its tools, the panel beside it, and a mode.

import { button, html, svg, toggle } from "./dom.js";
import { drawBoard } from "./drawing.js";
import { savePng, saveSvg } from "./saving.js";
import { Stage } from "./stage.js";

/** @import { Lesson, Mode, Place, Windows } from "./types.js" */

const LEGEND =
  "△ MAX, ▽ MIN, ○ chance, □ leaf. Thick edges are the principal variation, and a dashed one with ✕ is pruned. A node with + has more below it.";
const WINDOWS = { given: "α, β as given", final: "final α, β", none: "no α, β" };

/**
 * @param {Place} place
 * @param {() => void} onChoice
 * @returns {HTMLElement}
 */
function windowsMenu(place, onChoice) {
  const options = Object.entries(WINDOWS).map(([value, text]) => html("option", { value }, text));
  const title = "A node that is being searched shows its α and β as they are now.";
  const select = html("select", { "aria-label": "Which α and β a finished node shows", title }, ...options);
  select.value = place.windows;
  select.addEventListener("change", () => {
    place.windows = /** @type {Windows} */ (select.value);
    onChoice();
  });
  return select;
}

/** Not every browser gives a page the whole screen, so the class alone hides all else. */
function toggleFullScreen() {
  const isFull = document.body.classList.toggle("projecting");
  const change = isFull ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
  change?.catch(() => {});
}

document.addEventListener("fullscreenchange", () => {
  document.body.classList.toggle("projecting", document.fullscreenElement !== null);
});

/**
 * @param {Lesson} lesson
 * @param {object} options
 * @param {Place} options.place
 * @param {(stage: Stage) => Mode} options.mode
 * @param {HTMLElement} options.heading Left of the tools.
 * @param {() => void} options.onChange
 * @param {boolean} options.hasBoxes
 * @returns {{element: HTMLElement, press: (event: KeyboardEvent) => void}}
 */
export function viewer(lesson, { place, mode: makeMode, heading, onChange, hasBoxes }) {
  const stage = new Stage(lesson, place, hasBoxes);
  const position = html("div", { class: "position", role: "img", "aria-label": "The position", hidden: "" });
  stage.onSelect = (index) => {
    const { board, position: lines } = lesson.nodes[index];
    position.hidden = !board && !lines;
    if (lines) return position.replaceChildren(html("pre", {}, lines.join("\n")));
    if (!board) return;
    const viewBox = `0 0 ${board.columns * board.size[0]} ${(board.cells.length / board.columns) * board.size[1]}`;
    position.replaceChildren(svg("svg", { viewBox }, drawBoard(board, lesson.cells)));
  };
  const mode = makeMode(stage);

  const legend = lesson.hasLegend ? [html("p", { class: "legend" }, LEGEND)] : [];
  const aside = html(
    "section",
    { class: "aside", tabindex: 0, "aria-label": "Notes" },
    position,
    ...mode.panels,
    ...legend,
  );
  aside.hidden = !place.hasAside;
  const onWindows = () => {
    mode.onWindows?.();
    onChange();
  };
  const tools = html(
    "div",
    { class: "tools" },
    ...(lesson.hasWindows && mode.onWindows ? [windowsMenu(place, onWindows)] : []),
    button("+", "Zoom in (+)", () => stage.zoom(1.3)),
    button("−", "Zoom out (-)", () => stage.zoom(1 / 1.3)),
    button("Fit", "Fit the tree (0)", () => stage.fit()),
    button("Fold", "Fold or unfold the chosen node (F)", () => stage.fold(stage.selected ?? 0)),
    toggle("All", "All of the tree, however small", Boolean(place.isWhole), (isOn) => {
      place.isWhole = isOn;
      stage.fit();
    }),
    button("PNG", "Save the whole tree as PNG", () => savePng(stage.drawWhole())),
    button("SVG", "Save the whole tree as SVG", () => saveSvg(stage.drawWhole())),
    toggle("Notes", "Notes, code and legend", !aside.hidden, (isOn) => (aside.hidden = !(place.hasAside = isOn))),
    button("Full screen", "Full screen", toggleFullScreen),
  );
  const element = html(
    "div",
    { class: lesson.program ? "viewer recorded" : "viewer" },
    html("div", { class: "top" }, heading, tools),
    stage.frame,
    mode.controls,
    aside,
  );

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { target, key, shiftKey, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    const own = key === "Enter" ? "input, textarea, select, button, a, summary" : "input, textarea, select";
    if (/** @type {Element} */ (target).matches(own) || ctrlKey || metaKey || altKey || defaultPrevented) return;
    if (mode.press(event) || stage.press(key.length === 1 ? key.toLowerCase() : key, shiftKey)) event.preventDefault();
  }
  return { element, press };
}

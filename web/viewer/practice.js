// A worksheet that checks itself against the recorded search.

import { button, html } from "./dom.js";

/** @import { Stage } from "./stage.js" */
/** @import { Mode } from "./stepper.js" */
/** @import { Check, Lesson, Place } from "./types.js" */

const FIELDS = /** @type {const} */ (["alpha", "beta", "value"]);
const FIELD_NAMES = { alpha: "α", beta: "β", value: "value" };

/**
 * A number as a student may write it: `-inf`, `∞`, `≤ 3`, `7/2` or `3,5`. NaN if it is none.
 * @param {string} text
 * @returns {number}
 */
function numberIn(text) {
  const bare = text
    .replace(/[\s≤≥<>=]/g, "")
    .replace("−", "-")
    .replace(",", ".");
  const [above, below = "1", more] = bare.replace(/∞|oo|inf(inity)?/i, "Infinity").split("/");
  return above === "" || more !== undefined ? NaN : Number(above) / Number(below);
}

/**
 * @param {Lesson} lesson
 * @param {NonNullable<Lesson["practice"]>} exercise
 * @param {Stage} stage
 * @param {Place} place
 * @param {() => void} onMove
 * @returns {Mode}
 */
export function practice(lesson, { task, checks }, stage, place, onMove) {
  const { nodes } = lesson;
  const written = nodes.map((_, index) => place.written[index] ?? { alpha: "", beta: "", value: "", isCrossed: false });
  const changed = () => {
    place.written[stage.selected ?? 0] = written[stage.selected ?? 0];
    onMove();
    stage.refresh();
  };
  /** @type {number | null} */
  let wrong = null;
  const verdict = html("p", { class: "sentence", "aria-live": "polite" }, "Choose a node, and fill in its boxes.");
  const chosen = html("strong");
  const crossed = html("input", { type: "checkbox" });
  /** @type {(name: string) => HTMLInputElement} */
  const field = (name) => html("input", { size: 5, name, autocomplete: "off", autocapitalize: "off" });
  const inputs = { alpha: field("alpha"), beta: field("beta"), value: field("value") };

  /** @type {(index: number | null) => boolean} */
  const isUnderCross = (index) => index !== null && (written[index].isCrossed || isUnderCross(nodes[index].parent));
  /** To cross out all that is below a node will do as well. @type {(index: number) => boolean} */
  const isStruck = (index) =>
    written[index].isCrossed || (stage.children[index].length > 0 && stage.children[index].every(isStruck));

  /**
   * @param {number} index
   * @returns {string}
   */
  function describe(index) {
    const { parent, name, kind } = nodes[index];
    /** @type {(own: number) => string[]} */
    const path = (own) => (nodes[own].parent === null ? [] : [...path(nodes[own].parent), nodes[own].action]);
    const what = kind === "leaf" ? "the leaf" : `the ${kind === "chance" ? kind : kind.toUpperCase()} node`;
    return parent === null ? "the root" : `${what} ${name || `at ${path(index).join(" ")}`}`;
  }

  /**
   * What is wrong, if anything; an empty text for a box that is not filled in.
   * @param {Check} check
   * @returns {string | undefined}
   */
  function mistakeAt({ node, field, answer, why }) {
    if (field === "reached") return written[node].isCrossed ? `it is searched, not pruned. ${why}` : undefined;
    if (field === "pruned") return isStruck(node) ? undefined : `it is pruned, and is not crossed out. ${why}`;
    const text = written[node][field].trim();
    if (text === "") return "";
    const [given, right] = [numberIn(text), numberIn(answer)];
    if (Number.isNaN(given)) return `${text} is no number. Write one such as 3, -0.5, 7/2 or inf.`;
    // Two decimals will do, unless the value is so small that they would say nothing.
    const slack = Math.min(0.0051, Math.abs(right) / 20 + 1e-9);
    if (given === right || Math.abs(given - right) <= (/\.\d\d$/.test(answer) ? 0.0051 : slack)) return undefined;
    return `its ${FIELD_NAMES[field]} is ${answer}, not ${text}. ${why}`;
  }

  function judge() {
    const first = checks.find((check) => mistakeAt(check) !== undefined);
    const mistake = first && mistakeAt(first);
    wrong = first && mistake ? first.node : null;
    if (!first) verdict.textContent = "✓ All of it is right.";
    else if (mistake) verdict.textContent = `✗ The first mistake is at ${describe(first.node)}: ${mistake}`;
    else verdict.textContent = `No mistake so far. Next, fill in ${describe(first.node)}.`;
    if (first) stage.select(first.node, false);
    stage.refresh();
  }

  /** @param {boolean} isCrossed */
  function cross(isCrossed) {
    crossed.checked = written[stage.selected ?? 0].isCrossed = isCrossed && Boolean(stage.selected);
    changed();
  }

  stage.appearance = (index) => ({
    look: { ...nodes[index].looks[0], stage: isUnderCross(index) ? "pruned" : "done" },
    boxes: written[index],
    isWrong: index === wrong,
  });
  const shown = lesson.hasWindows ? FIELDS : FIELDS.slice(2);
  const showPosition = stage.onSelect;
  stage.onSelect = (index, isClick) => {
    showPosition(index, isClick);
    chosen.textContent = describe(index);
    crossed.checked = written[index].isCrossed;
    crossed.disabled = index === 0;
    for (const name of FIELDS) {
      inputs[name].value = written[index][name];
      inputs[name].disabled = nodes[index].kind === "leaf";
    }
    if (isClick && nodes[index].kind !== "leaf") setTimeout(() => inputs[shown[0]].focus());
  };
  for (const name of FIELDS) {
    inputs[name].addEventListener("input", () => {
      written[stage.selected ?? 0][name] = inputs[name].value.replace(/inf(inity)?$/i, "∞");
      changed();
    });
    inputs[name].addEventListener("keydown", ({ key }) => {
      if (key === "Enter" || key === "Escape") setTimeout(() => stage.element.focus());
    });
  }
  crossed.addEventListener("change", () => cross(crossed.checked));
  stage.select(0, false);

  const form = html(
    "div",
    { class: "transport" },
    chosen,
    ...shown.map((name) => html("label", {}, `${FIELD_NAMES[name]} `, inputs[name])),
    html("label", {}, crossed, " pruned"),
    button("Check", "Check (C)", judge),
  );
  const keys = "Write inf for ∞. In the tree, the arrow keys choose a node, Enter writes in it, and X crosses it out.";
  return {
    controls: html("div", { class: "controls" }, form, verdict),
    panels: [html("p", { class: "task" }, task), html("p", { class: "legend" }, keys)],
    press({ key }) {
      if (key === "c") judge();
      else if (key === "x") cross(!crossed.checked);
      return key === "c" || key === "x";
    },
  };
}

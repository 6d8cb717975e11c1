// Small forms that make a command.

import { button, html } from "../viewer/dom.js";

/** @import { Part, Run } from "./types.js" */

/**
 * Fields for `NAME=VALUE` options; an empty one is left out.
 * @param {Record<string, string>} defaults
 * @returns {{element: HTMLElement, parts: () => Part[]}}
 */
function options(defaults) {
  const inputs = Object.entries(defaults).map(([name, value]) => html("input", { name, value, autocapitalize: "off" }));
  const given = () => inputs.filter(({ value }) => value.trim() !== "");
  return {
    element: html("div", { class: "settings" }, ...inputs.map((input) => html("label", {}, input.name, input))),
    parts: () => given().map(({ name, value }) => ({ name, value: value.trim() })),
  };
}

/**
 * @param {Run} run
 * @returns {HTMLElement}
 */
export function examForm(run) {
  const { element, parts } = options({ depth: "3", branching: "2", cuts: "2" });
  const make = () => run("new trees", ...parts(), `seed=${Math.floor(Math.random() * 100_000)}`);
  return html("details", {}, html("summary", {}, "A new exam tree"), element, button("Make a tree", "new trees", make));
}

/**
 * @param {Run} tell
 * @param {() => string} algorithm
 * @returns {HTMLElement}
 */
export function doubtForm(tell, algorithm) {
  const { element, parts } = options({ action: "", value: "", calls: "" });
  const log = html("textarea", {
    rows: 3,
    name: "log",
    "aria-label": "Your program's log",
    placeholder: "Or paste its log, a util call a line:\nleft up = 3",
  });
  return html(
    "details",
    {},
    html("summary", {}, "My program says…"),
    element,
    button("Find out why", "diagnose", () => tell(`diagnose ${algorithm()}`, ...parts())),
    log,
    button("Find the first difference", "compare", () => tell(`compare ${algorithm()}`, { block: log.value })),
  );
}

/**
 * Asks for a leaf's new value.
 * @param {string} value
 * @returns {Promise<string | null>}
 */
export function askValue(value) {
  const input = html("input", { value, "aria-label": "The leaf's value", size: 8 });
  const form = html(
    "form",
    { method: "dialog" },
    html("label", {}, "This leaf is worth ", input),
    " ",
    html("button", { value: "change" }, "Change"),
  );
  const dialog = document.body.appendChild(html("dialog", { closedby: "any" }, form));
  dialog.showModal();
  input.select();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "change" ? input.value.trim().replace("∞", "inf") : null);
    }),
  );
}

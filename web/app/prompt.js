// The prompt: completion and hints from the core, and a history.

import { html } from "../viewer/dom.js";

/** @import { Engine } from "./engine.js" */
/** @import { Offer, Run } from "./types.js" */

const HISTORY = "plyground history";
const MOST_REMEMBERED = 500;

/** @returns {string[]} */
function remembered() {
  try {
    return JSON.parse(localStorage.getItem(HISTORY) ?? "[]").map(String);
  } catch {
    return [];
  }
}

export class Prompt {
  input = html("textarea", {
    rows: 1,
    "aria-label": "Command",
    placeholder: "Type a command, or help",
    spellcheck: "false",
    autocapitalize: "off",
  });
  ghost = html("pre", { "aria-hidden": "true" });
  menu = html("ul", { class: "offers", role: "listbox", "aria-label": "Completions" });
  element = html("div", { class: "prompt" }, this.menu, html("span", {}, ">"), html("div", {}, this.ghost, this.input));
  history = remembered();
  place = this.history.length;
  /** What was typed before the history was called up. */
  draft = "";
  /** @type {{before: string, after: string, offers: Offer[], chosen: number} | null} */
  cycle = null;

  /**
   * @param {Engine} engine
   * @param {Run} run
   */
  constructor(engine, run) {
    this.engine = engine;
    this.run = run;
    this.input.addEventListener("input", () => this.show(this.input.value));
    this.input.addEventListener("keydown", (event) => this.press(event) && event.preventDefault());
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key is used up.
   */
  press({ key, shiftKey, ctrlKey }) {
    const { value, selectionStart, selectionEnd } = this.input;
    // On an empty line Tab leaves the prompt, so that the keyboard is never trapped.
    if (key === "Tab" && value !== "" && (!shiftKey || this.cycle)) this.complete(shiftKey ? -1 : 1);
    else if (key === "Enter" && !shiftKey) this.enter();
    else if (key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n")) this.recall(-1);
    else if (key === "ArrowDown" && !value.slice(selectionStart).includes("\n")) this.recall(1);
    else if (key === "Escape") this.show(value);
    else if (key === "c" && ctrlKey && selectionStart === selectionEnd) this.engine.stop();
    else return false;
    return true;
  }

  /** @param {string} text */
  async show(text) {
    if (this.input.value !== text) this.input.value = text;
    this.input.rows = Math.min(text.split("\n").length, 8);
    this.cycle = null;
    this.menu.replaceChildren();
    this.ghost.replaceChildren();
    const { hint } = await this.engine.ask("complete", { text });
    if (this.input.value === text && hint) this.ghost.replaceChildren(html("span", {}, text), hint);
  }

  /** @param {number} way */
  recall(way) {
    if (this.place === this.history.length) this.draft = this.input.value;
    this.place = Math.min(Math.max(this.place + way, 0), this.history.length);
    this.show(this.history[this.place] ?? this.draft);
  }

  /** @param {number} way */
  async complete(way) {
    const { value, selectionStart } = this.input;
    if (!this.cycle) {
      const around = { text: value.slice(0, selectionStart), rest: value.slice(selectionStart) };
      const { start, rest, offers = [] } = await this.engine.ask("complete", around);
      if (offers.length === 0 || this.input.value !== value) return;
      this.cycle = { before: value.slice(0, start), after: rest, offers, chosen: -1 };
    }
    const { before, after, offers } = this.cycle;
    const chosen = (this.cycle.chosen = (this.cycle.chosen + way + offers.length) % offers.length);
    const { word } = offers[chosen];
    if (offers.length === 1) return this.show(before + word + (/[/=(]$/.test(word) || after ? after : " "));
    this.input.value = before + word + after;
    this.input.selectionEnd = before.length + word.length;
    this.ghost.replaceChildren();
    const items = offers.map((offer, index) =>
      html(
        "li",
        { role: "option", "aria-selected": String(index === chosen) },
        html("b", {}, offer.word),
        offer.summary,
      ),
    );
    this.menu.replaceChildren(...items);
    items[chosen].scrollIntoView({ block: "nearest" });
  }

  async enter() {
    const text = this.input.value;
    if (text.trim() === "") return;
    // Only a block can be unfinished, and any other line must not wait for a busy engine.
    if (text.includes('"""') && (await this.engine.ask("complete", { text })).isUnfinished)
      return this.show(`${text}\n`);
    this.history = [...this.history.filter((line) => line !== text), text].slice(-MOST_REMEMBERED);
    this.place = this.history.length;
    try {
      localStorage.setItem(HISTORY, JSON.stringify(this.history));
    } catch {
      // A private window keeps nothing.
    }
    this.run(text);
    this.show("");
  }
}

// The controls of a position. Each stands for a command.

import { button, html } from "../viewer/dom.js";
import { typedInto, update } from "./update.js";

/** @import { Control, Offer, Position, Run } from "./types.js" */

/** These are always in view, and the rest fold away. */
const FOREMOST = ["depth", "cache"];
const MOST_ACTION_BUTTONS = 10;

/**
 * @param {string} name
 * @param {Offer[]} offers
 * @param {string} value
 * @param {(word: string) => unknown} choose
 * @returns {HTMLSelectElement}
 */
export function menu(name, offers, value, choose) {
  const options = offers.map(({ word, summary }) => html("option", { value: word, title: summary }, word));
  const select = html("select", { "aria-label": name }, ...options);
  if (!offers.some(({ word }) => word === value)) select.prepend(html("option", { value, hidden: "" }, value || name));
  select.value = value;
  select.addEventListener("change", () => choose(select.value));
  return select;
}

/** @type {(word: string) => Offer} */
const bare = (word) => ({ word, summary: "" });

/**
 * @param {Control} control
 * @param {Run} run
 * @returns {HTMLElement}
 */
function setting({ name, summary, value, choices, range }, run) {
  /** @type {(word: string) => unknown} */
  const set = (word) => run(`set ${name} ${word}`);
  if (choices) return html("label", { title: summary }, name, menu(name, choices.map(bare), value, set));
  const input = html("input", {
    "aria-label": name,
    ...(range ? { type: "number", min: range[0], max: range[1] } : {}),
  });
  input.value = value;
  input.addEventListener("input", () => typedInto.add(input));
  input.addEventListener("blur", () => typedInto.delete(input));
  input.addEventListener("change", () => {
    typedInto.delete(input);
    set(input.value);
  });
  return html("label", { title: summary }, name, input);
}

export class Controls {
  element = html("div");
  more = html("details", {}, html("summary", {}, "Conventions and other settings"));
  /** What a click on a cell puts there. */
  thing = "";

  /**
   * @param {Run} run For a command whose result the page shows anyway.
   * @param {Run} tell For one whose result is in the transcript.
   */
  constructor(run, tell) {
    this.run = run;
    this.tell = tell;
  }

  /**
   * @param {Position} position
   * @param {string} agent
   */
  show(position, agent) {
    const { run, tell } = this;
    const { actions, answer, controls, played, views } = position;
    const isForemost = (/** @type {Control} */ control) => FOREMOST.includes(control.name);
    const algorithm = menu("algorithm", position.agents, agent, (word) => run(`solve ${word}`));
    const others = controls.filter((control) => !isForemost(control)).map((control) => setting(control, run));
    update(this.more, this.more.children[0], html("div", { class: "settings" }, ...others));
    /** @type {(word: string) => unknown} */
    const step = (word) => run("step", { word });
    const steps =
      actions.length > MOST_ACTION_BUTTONS
        ? [menu("Play an action", actions.map(bare), "", step)]
        : actions.map((action) => button(action, `step ${action}`, () => step(action)));
    const best = actions.find((action) => action === answer?.action);
    const playBest = button("Best move", best ? `Play the answer, ${best}` : "step", () =>
      best ? step(best) : run("step"),
    );
    // `reset` would also take back the edits that made the position.
    const restart = button("Restart", `undo ${played}`, () => run(`undo ${played}`));
    if (played === 0) restart.setAttribute("disabled", "");
    const shown = [...(position.isSearched ? ["moves", "line"] : []), ...views.map(({ word }) => word)];
    update(
      this.element,
      html(
        "div",
        { class: "settings" },
        html("label", {}, "algorithm", algorithm),
        ...controls.filter(isForemost).map((control) => setting(control, run)),
      ),
      this.more,
      html("h3", {}, "Play"),
      html("div", { class: "row actions" }, ...steps),
      html(
        "div",
        { class: "row" },
        playBest,
        button("Undo", "undo", () => run("undo")),
        restart,
        ...shown.map((view) => button(`show ${view}`, `show ${view}`, () => tell(`show ${view}`))),
      ),
    );
  }

  /**
   * The board, whose cells take what the palette has chosen.
   * @param {Position} position
   * @returns {HTMLElement[]}
   */
  board({ board, cells, things, standing }) {
    if (!board) return [];
    if (![...things, "remove"].includes(this.thing)) this.thing = things[0];
    const grid = html("div", {
      class: "cells",
      style: `--columns:${board.columns};--rows:${board.cells.length / board.columns}`,
    });
    board.cells.forEach((kind, index) => {
      const { text, ink, fill } = cells[kind];
      const place = `${Math.floor(index / board.columns)},${index % board.columns}`;
      const edit = () => this.run(this.thing === "remove" ? `remove ${place}` : `put ${this.thing} ${place}`);
      const cell = things.length > 0 ? button(text.trim(), `cell ${place}`, edit) : html("span", {}, text);
      cell.style.cssText = `color:${ink};background:${fill};--letters:${Math.max(text.trim().length, 1.6)}`;
      grid.append(cell);
    });
    const palette = menu("thing", [...things, "remove"].map(bare), this.thing, (thing) => (this.thing = thing));
    const tools = things.length > 0 ? [html("label", { class: "palette" }, "A click puts ", palette)] : [];
    return [
      html("div", { class: "board-panel" }, grid, ...tools, html("pre", { class: "standing" }, standing.join("\n"))),
    ];
  }
}

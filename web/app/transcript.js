// The commands so far, and what they said.

import { button, download, html } from "../viewer/dom.js";

/** @import { Entry, Refusal } from "./types.js" */

const MOST_ENTRIES = 200;
const MOST_LINES = 2000;
const MOST_ECHOED_LINES = 12;
const MARGIN_LETTERS = 4;
/** The last entries outlast a reload of the tab, though they are no part of a link. */
const KEPT = "plyground transcript";
const MOST_KEPT = 30;

/**
 * As an image, in which nothing can run.
 * @param {string} svg
 * @returns {HTMLImageElement}
 */
function figure(svg) {
  return html("img", { alt: "A figure", src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}` });
}

/**
 * @param {Entry["pieces"]} pieces
 * @returns {HTMLElement[]}
 */
export function drawPieces(pieces) {
  return pieces.map(({ lines = [], svg }) => {
    if (svg) return figure(svg);
    const shown = lines
      .slice(0, MOST_LINES)
      .map((line) => html("div", {}, ...line.map(([text, tone]) => html("span", { class: tone }, text)), "\u200b"));
    return html("div", {}, ...shown, lines.length > MOST_LINES ? `… and ${lines.length - MOST_LINES} lines more` : "");
  });
}

export class Transcript {
  element = html("div", { class: "transcript", role: "log", tabindex: 0, "aria-label": "The transcript" });

  /** @type {[Entry, boolean][]} */
  kept = [];

  constructor() {
    try {
      this.kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "[]");
      this.kept.forEach(([entry, isBrief]) => this.draw(entry, isBrief));
    } catch {
      this.kept = [];
    }
  }

  /** @returns {number} How many letters fit a line. */
  width() {
    const ruler = this.element.appendChild(html("span", {}, "0".repeat(10)));
    const letter = ruler.getBoundingClientRect().width / 10;
    ruler.remove();
    return Math.max(Math.floor(this.element.clientWidth / (letter || 1)) - MARGIN_LETTERS, 0);
  }

  /** @param {HTMLElement} entry */
  append(entry) {
    this.element.append(entry);
    if (this.element.children.length > MOST_ENTRIES) this.element.firstChild?.remove();
    this.element.scrollTop = this.element.scrollHeight;
    for (const image of entry.querySelectorAll("img")) {
      image.addEventListener("load", () => (this.element.scrollTop = this.element.scrollHeight));
    }
  }

  /**
   * @param {Entry} entry
   * @param {boolean} isBrief Whether the page shows its result elsewhere, so that notes and errors will do.
   */
  add(entry, isBrief) {
    this.draw(entry, isBrief);
    const reply = { error: entry.reply?.error };
    this.kept = [...this.kept.slice(1 - MOST_KEPT), [{ ...entry, reply, files: [] }, isBrief]];
    try {
      sessionStorage.setItem(KEPT, JSON.stringify(this.kept));
    } catch {
      // It is too large, or the window keeps nothing.
      this.kept = [];
    }
  }

  /**
   * @param {Entry} entry
   * @param {boolean} isBrief
   */
  draw({ command, pieces, reply, files }, isBrief) {
    const lines = command.split("\n");
    if (lines.length > MOST_ECHOED_LINES)
      lines.splice(MOST_ECHOED_LINES - 2, lines.length - MOST_ECHOED_LINES + 1, "…");
    const echo = command ? [html("div", { class: "echo" }, `> ${lines.join("\n  ")}`)] : [];
    const isNote = (/** @type {Entry["pieces"][number]} */ piece) =>
      /^(note|warning):/.test(piece.lines?.[0]?.[0]?.[0] ?? "");
    const shown = isBrief && !reply?.error ? pieces.filter(isNote) : pieces;
    const saves = files.map(([name, content]) =>
      button(`↓ ${name}`, `Download ${name}`, () => download(name, new Blob([content]))),
    );
    this.append(html("div", {}, ...echo, ...drawPieces(shown), ...saves));
    // A browser would block many at once.
    if (saves.length === 1) saves[0].click();
  }

  /**
   * @param {Refusal} refusal
   * @param {HTMLElement[]} remedies
   */
  refuse({ error, help }, ...remedies) {
    const text = `error: ${error}${help ? `\n  = help: ${help}` : ""}`;
    this.append(html("div", {}, html("div", { class: "bad refusal" }, text), ...remedies));
  }
}

// The page's one loop: a command runs, and then all that is in view is asked for again.

import { button, html } from "../viewer/dom.js";
import { viewer } from "../viewer/viewer.js";
import { Controls, menu } from "./controls.js";
import { Editor } from "./editor.js";
import { Engine } from "./engine.js";
import { askValue, doubtForm, examForm } from "./forms.js";
import { asCharacters, fragmentOf, savedIn } from "./link.js";
import { Prompt } from "./prompt.js";
import { Transcript, drawPieces } from "./transcript.js";

/** @import { Lesson, Place } from "../viewer/types.js" */
/** @import { Entry, Part, Position, Run, State } from "./types.js" */

const LARGEST_FILE = 8_000_000;

/** @returns {Place} */
const atTheEnd = () => ({ step: Infinity, written: {} });

export class App {
  engine = new Engine();
  transcript = new Transcript();
  /** @type {Run} */
  run = (...parts) => this.act(() => this.command(parts, true));
  /** @type {Run} */
  tell = (...parts) => this.act(() => this.command(parts, false));
  editor = new Editor(() => this.act(() => this.loadText()));
  controls = new Controls(this.run, this.tell);
  prompt = new Prompt(this.engine, this.tell);
  examples = html("span");
  answer = html("div", { class: "answer", "aria-live": "polite" });
  progress = html("span");
  busy = html(
    "div",
    { class: "busy", hidden: "" },
    this.progress,
    button("Stop", "Stop", () => this.engine.stop()),
  );
  board = html("div");
  tabs = html("div", { class: "tabs" });
  scene = html("div", { class: "scene" });
  doubts = doubtForm(this.tell, () => (this.agent === "mm" ? "mm" : "ab"));
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  /** @type {Position | null} */
  position = null;
  agent = "";
  isPractice = false;
  place = atTheEnd();
  /** What the scene was drawn for. */
  sceneKey = "";
  /** Whether the editor has the user's own text for the position that is about to be shown. */
  keepsText = false;
  /** @type {Entry["pieces"]} */
  reasoning = [];
  /** @type {(event: KeyboardEvent) => void} */
  press = () => {};
  linkTimer = 0;

  constructor() {
    this.engine.onProgress = (progress) => {
      this.busy.hidden = progress === null;
      this.progress.textContent = `${progress}… `;
    };
  }

  /** @returns {HTMLElement[]} */
  layOut() {
    const picker = html("input", { type: "file", hidden: "" });
    picker.addEventListener("change", () => this.open(picker.files?.[0]).then(() => (picker.value = "")));
    const share = button("Copy link", "Copy a link to this session", async () => {
      await this.keepLink();
      await navigator.clipboard?.writeText(location.href);
      share.textContent = navigator.clipboard ? "Copied" : "The address is the link";
      setTimeout(() => (share.textContent = "Copy link"), 2000);
    });
    const starts = html(
      "div",
      { class: "row" },
      this.examples,
      button("Open a file", "Open a file", () => picker.click()),
      picker,
      share,
    );
    return [
      html("header", {}, html("h1", {}, "plyground"), this.answer, this.busy),
      html(
        "nav",
        { "aria-label": "The position and the settings" },
        starts,
        this.editor.element,
        this.board,
        this.controls.element,
        examForm(this.run),
        this.doubts,
      ),
      html("main", {}, this.tabs, this.scene),
      html("footer", {}, this.transcript.element, this.prompt.element),
    ];
  }

  /**
   * One piece of work at a time, each followed by a fresh view.
   * @param {() => Promise<unknown>} work
   * @returns {Promise<unknown>}
   */
  act(work) {
    const report = (/** @type {unknown} */ error) => this.transcript.refuse({ error: String(error) });
    this.queue = this.queue
      .then(work)
      .then(() => this.refresh())
      .catch(report);
    return this.queue;
  }

  /**
   * @param {Part[]} parts
   * @param {boolean} isBrief
   * @param {boolean} [bounded]
   */
  async command(parts, isBrief, bounded = false) {
    const { entries = [], ...answer } = await this.engine.ask("run", { parts, bounded });
    if (answer.error) this.transcript.refuse(answer);
    for (const entry of entries) {
      this.transcript.add(entry, isBrief);
      // What was asked for in words needs room to be read.
      if (!bounded) this.transcript.element.parentElement?.classList.toggle("tall", !isBrief);
      if (entry.reply.command === "solve" && !entry.reply.error) this.reasoning = entry.pieces;
      if (["load", "new"].includes(entry.reply.command) && this.position) this.position.text = null;
    }
  }

  async loadText() {
    const text = this.editor.input.value;
    if (text.trim() === "") return;
    const { fault = null } = await this.engine.ask("check", { text });
    if (this.editor.input.value !== text) return;
    this.editor.underline(fault);
    this.keepsText = true;
    if (!fault) await this.command(["load", { block: text }], true);
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (!file) return;
    if (file.size > LARGEST_FILE) return this.transcript.refuse({ error: "this page opens files of 8 MB at most" });
    const bytes = asCharacters(new Uint8Array(await file.arrayBuffer()));
    await this.act(async () => {
      const { text, ...refusal } = await this.engine.ask("file", { name: file.name, bytes });
      if (text === undefined) return this.transcript.refuse(refusal);
      if (file.name.endsWith(".plyg")) return this.command(["source", { word: file.name }], false);
      this.editor.show(text);
      await this.loadText();
    });
  }

  /** Opens the link in the address, or else an example. */
  start() {
    return this.act(async () => {
      try {
        const saved = await savedIn(location.hash);
        const { entries = [], ...answer } = await this.engine.ask("restore", { script: saved.script, bounded: true });
        const error = answer.error ?? entries.at(-1)?.reply.error?.message;
        if (error) throw new Error(error);
        ({ agent: this.agent, isPractice: this.isPractice, place: this.place } = saved);
        this.sceneKey = "";
        this.editor.show(saved.text);
        this.keepsText = saved.text !== "";
        if (this.keepsText) this.editor.underline((await this.engine.ask("check", { text: saved.text })).fault ?? null);
      } catch (error) {
        const why = error instanceof Error ? error.message : "";
        if (location.hash) this.transcript.refuse({ error: `this link could not be opened: ${why}` });
        await this.command(["load @exam"], true);
      }
    });
  }

  async keepLink() {
    const { agent, isPractice, place } = this;
    const saved = { script: this.engine.script, text: this.editor.input.value, agent, isPractice, place };
    history.replaceState(null, "", await fragmentOf(saved));
  }

  /** @returns {Promise<State>} The session, with an answer for its position if one can be had soon. */
  async solved() {
    const state = await this.engine.ask("state");
    if (state.error) throw new Error(state.error);
    const hasChanged = state.script !== this.engine.script;
    this.engine.script = state.script;
    if (!state.position || state.position.answer || !hasChanged) return state;
    const isKnown = state.position.agents.some(({ word }) => word === this.agent);
    const isSameWorld = !this.position || this.position.world === state.position.world;
    await this.command([isKnown && isSameWorld ? `solve ${this.agent}` : "solve"], true, true);
    return this.engine.ask("state");
  }

  async refresh() {
    const { position, examples, games } = await this.solved();
    const starts = [...examples, ...games.map((word) => ({ word, summary: "a new game" }))];
    const load = (/** @type {string} */ word) => this.run(word.startsWith("@") ? `load ${word}` : `new ${word}`);
    this.examples.replaceChildren(menu("Examples", starts, "", load));
    if (position?.text && position.text !== this.position?.text && !this.keepsText) this.editor.show(position.text);
    this.keepsText = false;
    this.position = position;
    this.agent = position?.answer?.agent ?? this.agent;
    this.doubts.hidden = !position?.isSearched;
    this.showAnswer(position);

    // The controls are made anew, and the keyboard must not lose its place among them.
    const focused = document.activeElement?.getAttribute("aria-label");
    if (position) this.controls.show(position, this.agent);
    else this.controls.element.replaceChildren();
    this.board.replaceChildren(...(position?.isSearched ? this.controls.board(position) : []));
    await this.showScene(position);
    if (focused && document.activeElement === document.body) {
      /** @type {HTMLElement | null} */ (document.querySelector(`[aria-label="${CSS.escape(focused)}"]`))?.focus();
    }
    await this.keepLink();
    document.body.dataset.shown = String(Number(document.body.dataset.shown ?? 0) + 1);
  }

  /** @param {Position | null} position */
  showAnswer(position) {
    const { action, value, calls } = position?.answer ?? {};
    const lines = Object.entries({ Action: action, Value: value, "Util calls": calls }).filter(([, text]) => text);
    const shown = lines.map(([label, text]) => html("span", {}, `${label}: `, html("b", {}, text ?? "")));
    const solve = button("Solve", "solve", () =>
      this.run(position?.agents.some(({ word }) => word === this.agent) ? `solve ${this.agent}` : "solve"),
    );
    this.answer.replaceChildren(...(position && !position.answer ? [solve] : shown));
  }

  /** @param {Position | null} position */
  async showScene(position) {
    /** @type {(name: string, isPractice: boolean) => HTMLElement} */
    const tab = (name, isPractice) => {
      const own = button(name, name, () => this.act(async () => (this.isPractice = isPractice)));
      own.setAttribute("aria-pressed", String(isPractice === this.isPractice));
      return own;
    };
    const tabs = position?.isSearched ? [tab("Step through", false), tab("Practise", true)] : [];
    const tip =
      position?.hasLeaves && !this.isPractice ? [html("span", { class: "legend" }, "Click a leaf to change it.")] : [];
    this.tabs.replaceChildren(...tabs, ...tip);
    // Practice would be no test with the answer in view.
    document.body.classList.toggle("practising", this.isPractice && Boolean(position?.isSearched));
    const key = JSON.stringify([this.engine.script, this.agent, this.isPractice]);
    if (key === this.sceneKey) return;
    if (this.sceneKey) this.place = atTheEnd();
    this.sceneKey = key;
    this.press = () => {};
    if (!position?.isSearched) {
      const reasoning = html("div", { class: "transcript" }, ...drawPieces(position?.answer ? this.reasoning : []));
      return this.scene.replaceChildren(
        html("div", { class: "world" }, ...(position ? this.controls.board(position) : []), reasoning),
      );
    }
    const { lesson, error, help } = await this.engine.ask("lesson", { practice: this.isPractice });
    if (!lesson) {
      const advice = help ?? "A lesser depth has a tree that can be drawn";
      return this.scene.replaceChildren(
        html("p", { class: "absent" }, `No tree is drawn: ${error}.`, html("br"), `${advice}.`),
      );
    }
    const onLeaf =
      position.hasLeaves && !this.isPractice
        ? (/** @type {number} */ leaf) => this.changeLeaf(lesson, leaf)
        : undefined;
    const onMove = () => {
      clearTimeout(this.linkTimer);
      this.linkTimer = window.setTimeout(() => this.keepLink(), 200);
    };
    const { element, press } = viewer(lesson, { place: this.place, onMove, onLeaf });
    this.press = press;
    this.scene.replaceChildren(element);
  }

  /**
   * @param {Lesson} lesson
   * @param {number} leaf
   */
  async changeLeaf({ nodes }, leaf) {
    const path = [];
    for (let node = nodes[leaf]; node.parent !== null; node = nodes[node.parent]) path.unshift({ word: node.action });
    const value = await askValue(nodes[leaf].looks[0].value);
    if (value) await this.run("leaf", /^[\w.+-]+$/.test(value) ? value : { word: value }, ...path);
  }
}

// The page's one state, with its history. A state is never changed, only replaced.

/** @import { Edit, State, Way } from "./types.js" */

const KEPT = "plyground state";
const KEPT_PAST = "plyground history";
const LONGEST_HISTORY = 100;
/** How much of the history outlasts a reload. */
const LONGEST_KEPT_HISTORY = 20;

/** @type {State} */
const BLANK = {
  script: "",
  text: "",
  reading: "",
  draft: null,
  agent: "",
  view: "steps",
  step: 0,
  windows: "given",
  sheets: {},
  fields: {},
};

/** @type {(state: State) => string} What a person has made, as against how they look at it. */
const workIn = ({ script, text, draft, sheets }) => JSON.stringify([script, text, draft, sheets]);

export class Store {
  state = BLANK;
  /** @type {State[]} */
  past = [];
  /** @type {State[] | null} The history as it was last stored. It is large, and most changes leave it alone. */
  keptPast = null;
  /** @type {State[]} */
  future = [];
  /** @type {string[]} Settings that were chosen while the engine was busy, and are still to be made. */
  pending = [];
  /** @type {Edit[]} Leaves that are typed into the drawing, and not yet sent. */
  typed = [];
  /** The fragment of the address that was written last. A reload at that address gets all of the above back. */
  fragment = "";
  /** Whether the last step of the history was typing, which further typing continues. */
  isTyping = false;

  /**
   * @param {(before: State | null) => void} onChange With the state that Undo now leads to, if that is a new one.
   */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /**
   * A change that is no step of the history.
   * @param {Partial<State>} change
   */
  amend(change) {
    this.state = { ...this.state, ...change };
    this.keep();
    this.onChange(null);
  }

  /**
   * A change that Undo takes back, if it changes the work.
   * @param {Partial<State>} change
   * @param {boolean} [isTyping]
   */
  commit(change, isTyping = false) {
    const before = this.state;
    if (!before.script || (isTyping && this.isTyping) || workIn({ ...before, ...change }) === workIn(before)) {
      return this.amend(change);
    }
    this.past = [...this.past.slice(1 - LONGEST_HISTORY), before];
    this.future = [];
    this.isTyping = isTyping;
    this.state = { ...before, ...change };
    this.keep();
    this.onChange(before);
  }

  /**
   * Goes to another state. Answers that were written since are kept, as they belong to their own trees; a sheet that
   * was cleared comes back.
   * @param {State} state
   * @param {Way} way
   */
  goTo(state, way) {
    const before = this.state;
    if (way === "undo") [this.past, this.future] = [this.past.slice(0, -1), [...this.future, before]];
    else if (way === "redo") [this.past, this.future] = [[...this.past, before], this.future.slice(0, -1)];
    else if (before.script) this.past = [...this.past, before];
    this.isTyping = false;
    const written = Object.entries(before.sheets).filter(([, sheet]) => Object.keys(sheet).length > 0);
    const [own, others] = [Object.fromEntries(written), state.sheets];
    this.state = { ...state, sheets: way === "link" ? { ...own, ...others } : { ...others, ...own } };
    this.keep();
    this.onChange(way === "undo" || way === "redo" ? before : null);
  }

  keep() {
    const { state, pending, typed, fragment } = this;
    // A large recording leaves no room for a history.
    for (const past of [this.past, []]) {
      try {
        if (past !== this.keptPast)
          sessionStorage.setItem(KEPT_PAST, JSON.stringify(past.slice(-LONGEST_KEPT_HISTORY)));
        this.keptPast = past;
        return sessionStorage.setItem(KEPT, JSON.stringify({ state, pending, typed, fragment }));
      } catch {
        // It is too large, or the window keeps nothing.
      }
    }
  }

  /**
   * @param {string} fragment
   * @returns {State | null} The state that this tab had at that address, whose history is then taken up again.
   */
  recall(fragment) {
    try {
      const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "");
      if (kept.fragment !== fragment || !kept.state.script) return null;
      this.past = JSON.parse(sessionStorage.getItem(KEPT_PAST) ?? "[]");
      ({ pending: this.pending, typed: this.typed = [], fragment: this.fragment } = kept);
      return { ...BLANK, ...kept.state };
    } catch {
      return null;
    }
  }
}

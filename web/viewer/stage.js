// The tree on screen: it pans, zooms and folds, and draws only what is in view.

import { svg } from "./dom.js";
import { drawNode, outline } from "./drawing.js";
import { childrenOf, pack } from "./packing.js";

/** @import { Appearance, Lesson } from "./types.js" */

/** With more nodes than this in view their text is too small to read, and only their shapes are drawn. */
const MOST_DETAILED = 350;
/** The room for the rows' headings. */
const HEADINGS = 80;
const LEGIBLE = 0.45;
/** A tree that is wider than this cannot be read whole on a laptop. */
const WIDEST_LEGIBLE = 1900;

export class Stage {
  /** @type {(index: number) => Appearance} */
  appearance = (index) => ({ look: this.lesson.nodes[index].looks[0] });
  /** @type {(index: number, isClick: boolean) => void} */
  onSelect = () => {};
  /** @type {number | null} */
  selected = null;
  /** @type {Set<number>} */
  folded = new Set();
  /** @type {Set<number>} Folded to fit, and so open only while the reader is within them. */
  tucked = new Set();
  camera = { x: 0, y: 0, scale: 1 };
  /** Until the user moves it, the view follows the size of its frame. */
  isFitted = true;
  /** @type {Map<number, {key: string, group: SVGGElement}>} */
  drawn = new Map();
  isDue = false;
  /** Whether the chosen node was chosen by the keys. */
  isWalking = false;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    this.children = childrenOf(lesson.nodes);
    this.packed = pack(lesson.nodes, this.children, this.folded);
    this.lines = svg("g");
    this.details = svg("g");
    const headings = lesson.rows.map(({ top, heading }) =>
      svg("text", { class: "heading start", x: -HEADINGS, y: top + 32 }, heading),
    );
    this.world = svg("g", {}, ...headings, this.lines, this.details);
    const label = "The tree. Arrow keys choose a node, F folds it, plus and minus zoom, and 0 fits.";
    this.element = svg("svg", { class: "stage", tabindex: 0, role: "application", "aria-label": label }, this.world);
    this.listen();
    new ResizeObserver(() => (this.isFitted ? this.fit(LEGIBLE) : this.refresh())).observe(this.element);
  }

  listen() {
    const { element } = this;
    /** @type {Map<number, {x: number, y: number}>} */
    const pointers = new Map();
    let travel = 0;
    /** @type {string | undefined} */
    let pressed;
    /** @type {(event: MouseEvent) => {x: number, y: number}} */
    const place = ({ clientX, clientY }) => {
      const { left, top } = element.getBoundingClientRect();
      return { x: clientX - left, y: clientY - top };
    };
    element.addEventListener("pointerdown", (event) => {
      pressed = /** @type {Element} */ (event.target).closest("[data-node]")?.getAttribute("data-node") ?? undefined;
      travel = 0;
      pointers.set(event.pointerId, place(event));
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      const from = pointers.get(event.pointerId);
      if (!from) return;
      const to = place(event);
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      pointers.set(event.pointerId, to);
      travel += Math.hypot(to.x - from.x, to.y - from.y);
      if (other) {
        const before = Math.hypot(from.x - other.x, from.y - other.y);
        this.zoom(Math.hypot(to.x - other.x, to.y - other.y) / Math.max(before, 1), other);
      } else {
        this.pan(to.x - from.x, to.y - from.y);
      }
    });
    element.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
    // Not on `pointerup`, which would also dismiss a dialog that the choice opens.
    element.addEventListener("click", () => {
      if (travel < 6 && pressed !== undefined) this.select(Number(pressed), true);
    });
    element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    element.addEventListener("dblclick", () => pressed === undefined || this.fold(Number(pressed)));
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), place(event));
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key meant something.
   */
  press({ key, shiftKey }) {
    const here = this.selected ?? 0;
    const { nodes } = this.lesson;
    const row = nodes.flatMap((node, index) => (node.row === nodes[here].row && this.isShown(index) ? [index] : []));
    /** @type {Record<string, [number | null | undefined, number, number]>} */
    const arrows = {
      ArrowLeft: [row[row.indexOf(here) - 1], 80, 0],
      ArrowRight: [row[row.indexOf(here) + 1], -80, 0],
      ArrowUp: [nodes[here].parent, 0, 80],
      ArrowDown: [this.children[here][0], 0, -80],
    };
    if (key in arrows && shiftKey) this.pan(arrows[key][1], arrows[key][2]);
    else if (key in arrows) this.select(this.selected === null ? 0 : (arrows[key][0] ?? here), false);
    else if (key === "Escape") this.isWalking = false;
    else if (key === "Enter") this.select(here, true);
    else if (key === "f") this.fold(here);
    else if (key === "+" || key === "=") this.zoom(1.3);
    else if (key === "-") this.zoom(1 / 1.3);
    else if (key === "0") this.fit();
    else return false;
    return true;
  }

  /**
   * @param {number} index
   * @returns {boolean}
   */
  isShown(index) {
    return !Number.isNaN(this.packed.xs[index]);
  }

  /**
   * @param {number} index
   * @param {boolean} isClick
   */
  select(index, isClick) {
    this.selected = index;
    this.isWalking = !isClick;
    this.reveal(index);
    this.onSelect(index, isClick);
  }

  /** Folds away the lower rows of a tree that is too wide to be read. */
  foldToFit() {
    const { nodes, rows } = this.lesson;
    for (let row = rows.length - 2; row >= 1 && this.packed.width > WIDEST_LEGIBLE; row--) {
      nodes.forEach((node, index) => node.row === row && this.children[index].length > 0 && this.tucked.add(index));
      this.folded = new Set(this.tucked);
      this.packed = pack(nodes, this.children, this.folded);
    }
  }

  unfoldAll() {
    this.tucked.clear();
    this.folded.clear();
    this.repack(0);
  }

  /** @param {number} index */
  fold(index) {
    if (this.children[index].length === 0) return;
    this.tucked.delete(index);
    if (!this.folded.delete(index)) this.folded.add(index);
    this.repack(index);
  }

  /** @param {number} index A node that is shown both before and after. */
  repack(index) {
    const before = this.packed.xs[index];
    this.packed = pack(this.lesson.nodes, this.children, this.folded);
    // The node stays under the pointer.
    if (this.isFitted) this.fit(LEGIBLE);
    else this.pan((before - this.packed.xs[index]) * this.camera.scale, 0);
  }

  /**
   * Unfolds and pans, as far as it takes to see a node.
   * @param {number} index
   */
  reveal(index) {
    const { nodes, rows } = this.lesson;
    const folded = new Set([...this.folded, ...this.tucked]);
    let anchor = index;
    for (let above = nodes[index].parent; above !== null; above = nodes[above].parent) {
      folded.delete(above);
      if (!this.isShown(anchor)) anchor = above;
    }
    if (folded.size !== this.folded.size || !this.isShown(index)) {
      this.folded = folded;
      this.repack(anchor);
      while (this.selected !== null && !this.isShown(this.selected)) this.selected = nodes[this.selected].parent;
    }
    const { clientWidth, clientHeight } = this.element;
    const { camera } = this;
    const x = camera.x + this.packed.xs[index] * camera.scale;
    const y = camera.y + rows[nodes[index].row].top * camera.scale;
    const [left, right] = nodes[index].reach.map((side) => side * camera.scale - 1);
    if (clientWidth > 0 && (x < left || x > clientWidth - right)) this.pan(clientWidth / 2 - x, 0);
    if (clientHeight > 0 && (y < 0 || y > clientHeight - 30 * camera.scale)) this.pan(0, clientHeight / 2 - y);
    this.refresh();
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    this.isFitted = false;
    this.camera.x += across;
    this.camera.y += down;
    this.refresh();
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} [about]
   */
  zoom(factor, about = { x: this.element.clientWidth / 2, y: this.element.clientHeight / 2 }) {
    const { camera } = this;
    const change = Math.min(Math.max(camera.scale * factor, 0.001), 5) / camera.scale;
    camera.scale *= change;
    this.pan((about.x - camera.x) * (1 - change), (about.y - camera.y) * (1 - change));
  }

  /** @param {number} [smallest] A tree that would be smaller than this is shown about its root instead. */
  fit(smallest = 0) {
    const { clientWidth, clientHeight } = this.element;
    const width = this.packed.width + HEADINGS;
    const { nodes, rows } = this.lesson;
    const lowest = nodes.reduce((row, node, index) => (this.isShown(index) ? Math.max(row, node.row) : row), 0);
    const height = rows[lowest + 1]?.top ?? this.lesson.height;
    const whole = Math.min((clientWidth - 24) / width, (clientHeight - 32) / height, 1.6);
    // A tree that nearly fits is better seen whole.
    const scale = Math.max(whole < 0.75 * smallest ? smallest : whole, 0.001);
    const middle = scale > whole ? this.packed.xs[0] : width / 2 - HEADINGS;
    this.camera = { x: clientWidth / 2 - middle * scale, y: Math.max((clientHeight - height * scale) / 2, 12), scale };
    this.isFitted = true;
    this.refresh();
  }

  refresh() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => this.draw());
  }

  draw() {
    this.isDue = false;
    const { nodes, rows } = this.lesson;
    const { xs } = this.packed;
    const { x, y, scale } = this.camera;
    const [left, right] = [-x / scale, (this.element.clientWidth - x) / scale];
    this.world.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);

    /** All the lines of one kind are one path. @type {Record<string, string>} */
    const paths = {};
    /** @type {(kind: string, data: string) => void} */
    const add = (kind, data) => void (paths[kind] = (paths[kind] ?? "") + data);
    /** @type {number[]} */
    const inView = [];
    nodes.forEach((node, index) => {
      if (xs[index] + node.reach[1] > left && xs[index] - node.reach[0] < right) inView.push(index);
      if (node.parent === null) return;
      const [from, to] = [xs[node.parent], xs[index]];
      if (!(Math.max(from, to) > left && Math.min(from, to) < right)) return;
      const top = rows[node.row - 1].top + nodes[node.parent].body[1];
      const bottom = node.label ? rows[node.row].edge : rows[node.row].top;
      const { look } = this.appearance(index);
      add(`edge ${look.best ? "best" : look.stage}`, `M${from} ${top}L${to} ${bottom}`);
      if (look.stage === "pruned" && this.appearance(node.parent).look.stage !== "pruned") {
        add("cross", `M${from + (to - from) * 0.65 - 7} ${top + (bottom - top) * 0.65 - 7}l14 14m0 -14l-14 14`);
      }
    });
    const isCrowded = inView.length > MOST_DETAILED;
    for (const index of isCrowded ? inView : []) {
      const node = nodes[index];
      add(`shape ${node.kind} ${this.appearance(index).look.stage}`, outline(node, xs[index], rows[node.row].top));
    }
    this.lines.replaceChildren(...Object.entries(paths).map(([kind, d]) => svg("path", { class: kind, d })));
    this.drawDetails(isCrowded ? inView.filter((index) => this.appearance(index).isCurrent) : inView);
  }

  /** @param {number[]} wanted */
  drawDetails(wanted) {
    const kept = new Map();
    for (const index of wanted) {
      const appearance = {
        ...this.appearance(index),
        isFolded: this.folded.has(index),
        isSelected: index === this.selected,
      };
      const key = JSON.stringify(appearance);
      const old = this.drawn.get(index);
      const group = old?.key === key ? old.group : this.details.appendChild(drawNode(this.lesson, index, appearance));
      const top = this.lesson.rows[this.lesson.nodes[index].row].top;
      group.setAttribute("transform", `translate(${this.packed.xs[index]} ${top})`);
      kept.set(index, { key, group });
    }
    for (const [index, { group }] of this.drawn) {
      if (kept.get(index)?.group !== group) group.remove();
    }
    this.drawn = kept;
  }
}

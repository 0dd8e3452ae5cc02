// Draws a position as a grid of buttons, and moves the keyboard's focus among them.

import { pen } from "./coursework.js";
import { make, offer } from "./dom.js";
import * as ink from "./ink.js";
import { place } from "./words.js";

/** @import { Mark, Position, Solution } from "./api.js" */

/** @type {Record<string, [number, number]>} How far each key moves, down and to the right. */
const STRIDES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export class Board {
  #root;
  #onChoose;
  #size = 0;
  /** @type {HTMLButtonElement[]} */
  #boxes = [];
  /** The one box that the Tab key stops at. */
  #cursor = 0;
  #sweeps = ink.sweeps(0, []);
  /** @type {Position | null} */
  #position = null;

  /**
   * @param {HTMLElement} root
   * @param {(box: number) => void} [onChoose] Without it, the board is only to be looked at.
   */
  constructor(root, onChoose) {
    this.#root = root;
    this.#onChoose = onChoose;
  }

  /**
   * @param {number} size
   * @param {Position | null} position
   * @param {boolean} solo
   * @param {number | null} pending A box that is chosen, and not yet confirmed by the server.
   */
  show(size, position, solo, pending = null) {
    if (size !== this.#size) this.#build(size);
    const lines = position?.lines ?? [];
    if (String(lines) !== String(this.#position?.lines ?? [])) {
      const sweeps = ink.sweeps(size, lines);
      this.#sweeps.replaceWith(sweeps);
      this.#sweeps = sweeps;
    }
    this.#position = position;
    const turn = position?.turn ?? null;
    this.#root.dataset.result = position?.result ?? "";
    this.#boxes.forEach((button, box) => {
      const mark = position?.marks[box] ?? (box === pending ? turn : null);
      const open = !mark && pending === null && this.#onChoose ? turn : null;
      this.#draw(button, box, mark, open, solo);
      offer(button, open !== null);
      button.classList.toggle("won", lines.flat().includes(box));
      button.classList.toggle("latest", box === position?.moves.at(-1));
    });
    this.advise(null);
  }

  /**
   * Writes each free box's value in it, or with `null` rubs the values out.
   * @param {Solution | null} solution
   */
  advise(solution) {
    this.#boxes.forEach((button, box) => {
      const value = solution?.boxes[box];
      const best = solution?.best.includes(box) && solution.value !== "loss";
      button.querySelector(".hint")?.remove();
      if (value) button.append(make("span", { class: `hint ${value}${best ? " best" : ""}` }, value));
      const won = button.classList.contains("won") && "in the winning line";
      const name = `Box ${box}, ${place(box, this.#size)}`;
      const facts = [name, button.dataset.mark || "free", won, value && `leads to a ${value}`];
      button.setAttribute("aria-label", facts.filter(Boolean).join(", "));
    });
  }

  /**
   * Moves the focus as `key` asks, or first brings it to the board. Says whether the key is one of ours.
   * @param {string} key
   */
  steer(key) {
    const stride = STRIDES[key];
    if (!stride) return false;
    const [down, right] = this.#root.contains(document.activeElement) ? stride : [0, 0];
    const size = this.#size;
    const within = (/** @type {number} */ index) => Math.max(0, Math.min(size - 1, index));
    const box = within(Math.floor(this.#cursor / size) + down) * size + within((this.#cursor % size) + right);
    this.#boxes[box]?.focus();
    return true;
  }

  /** @param {number} size */
  #build(size) {
    this.#size = size;
    this.#position = null;
    this.#boxes = Array.from({ length: size * size }, (_, box) => this.#button(box));
    this.#point(Math.floor((size - 1) / 2) * (size + 1));
    const cells = this.#boxes.map((button) => make("div", { role: this.#onChoose ? "gridcell" : "cell" }, button));
    const rows = Array.from({ length: size }, () => make("div", { role: "row" }, ...cells.splice(0, size)));
    const role = this.#onChoose ? "grid" : "table";
    const boxes = make("div", { class: "boxes", role, "aria-label": `Board, ${size} by ${size}` }, ...rows);
    this.#sweeps = ink.sweeps(size, []);
    this.#root.style.setProperty("--size", String(size));
    this.#root.replaceChildren(this.#sweeps, ink.grid(size), boxes);
  }

  /** @param {number} box */
  #button(box) {
    const number = make("span", { class: "number" }, String(box));
    const button = make("button", { class: "box", "data-box": String(box) }, number);
    button.disabled = !this.#onChoose;
    button.addEventListener("focus", () => this.#point(box));
    button.addEventListener("click", () => this.#onChoose?.(box));
    return button;
  }

  /** @param {number} cursor */
  #point(cursor) {
    this.#cursor = cursor;
    this.#boxes.forEach((button, box) => (button.tabIndex = box === cursor ? 0 : -1));
  }

  /**
   * Leaves an unchanged box alone, so that only a new mark is seen being drawn.
   * @param {HTMLElement} button
   * @param {number} box
   * @param {Mark | null} mark
   * @param {Mark | null} ghost The mark that a click would put there.
   * @param {boolean} solo
   */
  #draw(button, box, mark, ghost, solo) {
    const shown = mark ?? ghost;
    const look = { mark: mark ?? "", ghost: ghost ?? "", pen: shown ? pen(shown, solo) : "" };
    if (Object.entries(look).every(([key, value]) => button.dataset[key] === value)) return;
    Object.assign(button.dataset, look);
    button.querySelector(".mark")?.remove();
    if (shown) button.append(ink.mark(shown, look.pen, box));
  }
}

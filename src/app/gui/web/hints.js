// The Hints button: keeps the solver's values on a board while it is pressed.

import { explain, solve } from "./api.js";
import { winLength } from "./coursework.js";
import { find, write } from "./dom.js";
import { restore, store } from "./storage.js";
import { player } from "./words.js";

/** @import { Position } from "./api.js" */
/** @import { Board } from "./board.js" */

/** A search cannot be called off, so none is started for a position that is only passed through. */
const SETTLE_MS = 80;

export class Hints {
  #board;
  #button;
  #advice;
  #wanted = false;
  #solo = false;
  /** @type {Position | null} */
  #position = null;
  #asking = new AbortController();

  /**
   * @param {HTMLElement} view
   * @param {Board} board
   */
  constructor(view, board) {
    this.#board = board;
    this.#advice = find(view, ".advice", HTMLElement);
    this.#button = find(view, ".hints", HTMLButtonElement);
    const want = (/** @type {boolean} */ wanted) => {
      store(`hints ${view.id}`, (this.#wanted = wanted));
      this.#button.setAttribute("aria-pressed", String(wanted));
      this.follow(this.#position, this.#solo);
    };
    this.#button.addEventListener("click", () => want(!this.#wanted));
    if (restore(`hints ${view.id}`)) want(true);
  }

  /**
   * @param {Position | null} position What the board shows, or `null` while that is about to change.
   * @param {boolean} solo
   */
  async follow(position, solo) {
    [this.#position, this.#solo] = [position, solo];
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    this.#board.advise(null);
    write(this.#advice, "");
    this.#advice.classList.remove("waiting");
    if (!this.#wanted || !position?.turn) return;
    const usual = winLength(position.size, true);
    if (winLength(position.size, solo) !== usual) {
      write(this.#advice, `No hints under these rules: on this board, hints know only ${usual} in a row.`);
      return;
    }

    await new Promise((resume) => setTimeout(resume, SETTLE_MS));
    if (signal.aborted) return;
    this.#advice.classList.add("waiting");
    try {
      const solution = await solve(position, signal);
      if (signal.aborted) return;
      const who = player(position.turn, solo);
      const outlook = {
        win: `${who} can force a win.`,
        draw: "With best play, this is a tie.",
        loss: `${who} will lose against best play.`,
      };
      this.#board.advise(solution);
      write(this.#advice, outlook[solution.value]);
    } catch (error) {
      if (!signal.aborted) write(this.#advice, explain(error));
    } finally {
      if (!signal.aborted) this.#advice.classList.remove("waiting");
    }
  }
}

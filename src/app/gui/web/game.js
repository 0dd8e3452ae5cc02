// One game in progress. Changes reach the server one at a time, each built on the answer to the one before.

import { explain, play } from "./api.js";
import { follow } from "./coursework.js";

/** @import { Position, Setup } from "./api.js" */

export class Game {
  /** @type {Position | null} */
  position = null;
  script = "";
  /** Why the latest change failed, if it did. */
  failure = "";
  /** @type {number | null} The person's box, while the computer's reply to it is awaited. */
  pending = null;
  #onChange;
  #queue = Promise.resolve();
  #queued = 0;

  /**
   * @param {Setup} setup
   * @param {number[]} moves The boxes that people have chosen so far.
   * @param {(game: Game) => void} onChange
   */
  constructor(setup, moves, onChange) {
    this.setup = setup;
    this.moves = moves;
    this.#onChange = onChange;
    this.#change(() => moves);
  }

  get busy() {
    return this.#queued > 0;
  }

  /** Whether the computer is about to move. */
  get thinking() {
    return this.pending !== null || (this.busy && !this.position && Boolean(this.setup.computer?.first));
  }

  /** Resolves when every change asked for so far is made. */
  get settled() {
    return this.#queue;
  }

  /** @param {number} box */
  take(box) {
    // Two people's quick clicks all count. Against the computer, a click would answer a move not yet seen.
    if (this.thinking) return;
    if (this.setup.computer) this.pending = box;
    this.#change(() => (this.position?.turn && !this.position.marks[box] ? [...this.moves, box] : null), box);
    this.#onChange(this);
  }

  /** Takes back a person's last move, and with it the computer's reply. */
  undo() {
    this.#change(() => (this.moves.length > 0 ? this.moves.slice(0, -1) : null));
    this.#onChange(this);
  }

  /**
   * @param {() => number[] | null} plan Gives the new moves when its turn comes, or `null` if it no longer applies.
   * @param {number} [box] The box that it takes.
   */
  #change(plan, box) {
    this.#queued++;
    this.#queue = this.#queue.then(async () => {
      const moves = plan();
      try {
        if (moves) {
          const { position, script } = await play(this.setup, moves);
          [this.moves, this.position, this.script, this.failure] = [moves, position, script, ""];
        }
      } catch (error) {
        this.failure = explain(error);
      }
      if (moves) follow();
      if (box === this.pending) this.pending = null;
      this.#queued--;
      this.#onChange(this);
    });
  }
}

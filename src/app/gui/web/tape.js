// A script's answers, laid out by line. A click on one goes to its step.

import { make } from "./dom.js";

/** @import { Replay } from "./api.js" */

export class Tape {
  #list;
  #onChoose;
  /** @type {Map<number, HTMLElement>} */
  #answers = new Map();

  /**
   * @param {HTMLElement} list
   * @param {(step: number) => void} onChoose
   */
  constructor(list, onChoose) {
    this.#list = list;
    this.#onChoose = onChoose;
  }

  /** @param {Replay} replay */
  load({ steps, errors }) {
    /** @type {Map<number, HTMLElement>} */
    const lines = new Map();
    this.#answers.clear();
    steps.forEach(({ answer }, step) => {
      if (!answer) return;
      const { text, line, refused } = answer;
      // The keyboard has the slider and the arrows, and would only be slowed by a stop at every answer.
      const button = make("button", { tabindex: "-1" }, refused ? make("s", { title: "Refused" }, text) : text);
      button.addEventListener("click", () => this.#onChoose(step));
      this.#answers.set(step, button);
      const faulty = errors.some((error) => error.line === line);
      const row = lines.get(line) ?? make("li", { value: String(line), class: faulty ? "faulty" : "" });
      lines.set(line, row);
      row.append(button);
    });
    this.#list.replaceChildren(...lines.values());
  }

  /** @param {number} current */
  point(current) {
    for (const [step, button] of this.#answers) {
      button.classList.toggle("ahead", step > current);
      button.setAttribute("aria-current", step === current ? "step" : "false");
    }
    // `scrollIntoView` would move the page too, and take the board out of sight on a phone.
    const top = this.#answers.get(current)?.offsetTop ?? 0;
    this.#list.scrollTop = top - this.#list.clientHeight / 2;
  }
}

// The running score, as numbers and tally marks.

import { make } from "./dom.js";
import * as ink from "./ink.js";
import { player } from "./words.js";

/** @import { Mark } from "./api.js" */

/** Beyond this, only the number grows. */
const MOST_STROKES = 30;

/**
 * @param {HTMLElement} list
 * @param {(Mark | "tie" | null | undefined)[]} results
 * @param {boolean} solo
 */
export function showScore(list, results, solo) {
  /** @type {(Mark | "tie")[]} */
  const columns = solo ? ["X", "tie", "O"] : ["O", "tie", "X"];
  const column = (/** @type {Mark | "tie"} */ outcome) => {
    const count = results.filter((result) => result === outcome).length;
    const gates = [];
    for (let drawn = 0; drawn < Math.min(count, MOST_STROKES); drawn += 5) gates.push(ink.gate(count - drawn, drawn));
    const name = outcome === "tie" ? ["Ties"] : [ink.mark(outcome, 1), player(outcome, solo)];
    const points = make("dd", {}, make("b", {}, String(count)), make("span", { class: "tally" }, ...gates));
    return make("div", { class: outcome }, make("dt", {}, ...name), points);
  };
  list.replaceChildren(...columns.map(column));
}

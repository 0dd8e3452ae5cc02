// The running score, as numbers and tally marks.

import { marks, pen } from "./coursework.js";
import { make } from "./dom.js";
import * as ink from "./ink.js";
import { player } from "./words.js";

/** @import { Mark } from "./api.js" */

/** Beyond this, only the number grows. */
const MOST_STROKES = 30;

/**
 * @param {HTMLElement} list
 * @param {(Mark | "tie")[]} results
 * @param {boolean} solo
 */
export function showScore(list, results, solo) {
  const [blue = "", red = ""] = marks(solo);
  const columns = solo ? [red, "tie", blue] : [blue, "tie", red];
  const column = (/** @type {Mark | "tie"} */ outcome) => {
    const count = results.filter((result) => result === outcome).length;
    const gates = [];
    for (let drawn = 0; drawn < Math.min(count, MOST_STROKES); drawn += 5) gates.push(ink.gate(count - drawn, drawn));
    const colour = outcome === "tie" ? "tie" : pen(outcome, solo);
    const name = outcome === "tie" ? ["Ties"] : [ink.mark(outcome, colour, 1), player(outcome, solo)];
    const points = make("dd", {}, make("b", {}, String(count)), make("span", { class: "tally" }, ...gates));
    return make("div", { class: colour }, make("dt", {}, ...name), points);
  };
  list.replaceChildren(...columns.map(column));
}

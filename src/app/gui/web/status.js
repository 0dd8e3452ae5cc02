// The headline above a board.

import { pen } from "./coursework.js";
import * as ink from "./ink.js";
import { standing } from "./words.js";

/** @import { Mark, Position } from "./api.js" */

/**
 * @param {HTMLElement} headline
 * @param {string} text
 * @param {Mark | null} mark
 * @param {boolean} solo
 */
export function showStatus(headline, text, mark = null, solo = false) {
  headline.replaceChildren(...(mark ? [ink.mark(mark, pen(mark, solo), 1)] : []), text);
}

/**
 * @param {HTMLElement} headline
 * @param {Position} position
 * @param {boolean} solo
 */
export function showStanding(headline, position, solo) {
  const { turn, result } = position;
  showStatus(headline, standing(position, solo), result === "tie" ? null : (turn ?? result), solo);
}

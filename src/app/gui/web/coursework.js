// What the coursework says of a game between two players. Games against the computer, and hints, keep the usual rules.

import { facts } from "./api.js";
import { restore, store } from "./storage.js";

/** @import { Mark } from "./api.js" */

export const coursework = await facts();

const loaded = JSON.stringify(coursework);
/** Whether this tab last showed another coursework, under which the same moves were another game. */
export const hasChanged = (restore("coursework") ?? loaded) !== loaded;
store("coursework", loaded);
if (hasChanged) store("game", null);

/** Every part of the page rests on the coursework, so the page starts again if that has changed. */
export async function follow() {
  const now = await facts().catch(() => coursework);
  if (JSON.stringify(now) !== loaded) location.reload();
}

addEventListener("focus", follow);

/** The marks of the computer and of the person who plays against it. */
const SOLO_MARKS = ["O", "X"];

/**
 * The two marks, in the order of their pens: blue, then red.
 * @param {boolean} solo
 */
export function marks(solo) {
  return solo ? SOLO_MARKS : coursework.marks;
}

/**
 * The class that gives a mark its colour.
 * @param {Mark} mark
 * @param {boolean} solo
 */
export function pen(mark, solo) {
  return mark === marks(solo)[0] ? "blue" : "red";
}

/**
 * How many in a row win, or `null` if the size is not on offer.
 * @param {number} size
 * @param {boolean} solo
 */
export function winLength(size, solo) {
  const rules = coursework.sizes.find((known) => known.size === size);
  return (solo ? rules?.usual_win_length : rules?.win_length) ?? null;
}

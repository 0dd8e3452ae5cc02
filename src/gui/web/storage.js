// Keeps the score and the game in progress for as long as the tab is open, so that they survive a reload.

import { coursework } from "./coursework.js";

/** @import { Mark, Setup } from "./api.js" */

/**
 * @typedef {{ opponent: string, result: Mark | "tie" }} Point A finished game that counts for a score.
 * @typedef {{ setup: Setup, moves: number[], points: Point[] }} Saved
 */

/** Under another coursework on the same port, the moves would be another game. */
const KEY = `ttt ${JSON.stringify(coursework)}`;

/** @returns {Saved | null} */
export function restore() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Saved} saved */
export function store(saved) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // A browser that forbids storage still plays.
  }
}

// The page's sentences about boxes, turns and results.

import { coursework } from "./coursework.js";

/** @import { Mark, Position } from "./api.js" */

/**
 * @param {Mark} mark
 * @param {boolean} solo
 */
export function player(mark, solo) {
  if (solo) return mark === "X" ? "You" : "Computer";
  return `Player ${coursework.marks.indexOf(mark) + 1}`;
}

/**
 * @param {number} box
 * @param {number} size
 */
export function place(box, size) {
  return `row ${Math.floor(box / size) + 1}, column ${(box % size) + 1}`;
}

/**
 * Whose turn it is, or how the game ended.
 * @param {Position} position
 * @param {boolean} solo
 */
export function standing({ turn, result }, solo) {
  if (turn) return solo ? "Your move" : `${player(turn, solo)} to move`;
  if (result === "tie" || !result) return solo ? "A tied game" : coursework.tie || "Game over";
  if (solo) return result === "X" ? "You win!" : "Computer wins!";
  return coursework.wins[coursework.marks.indexOf(result)] || "Game over";
}

/**
 * What a screen reader hears of a position: the moves made since `before`, and then how things stand.
 * @param {Position | null} before
 * @param {Position} position
 * @param {boolean} solo
 */
export function news(before, position, solo) {
  const { size, moves, marks, lines } = position;
  const played = moves.slice(before?.moves.length ?? 0).slice(-2);
  const sentences = played.map((box) => `${player(marks[box] ?? "", solo)} played ${place(box, size)}`);
  sentences.push(standing(position, solo));
  for (const line of lines) {
    sentences.push(`The line runs from ${place(Math.min(...line), size)} to ${place(Math.max(...line), size)}`);
  }
  return sentences.map((sentence) => (/[.!?]$/.test(sentence) ? sentence : `${sentence}.`)).join(" ");
}

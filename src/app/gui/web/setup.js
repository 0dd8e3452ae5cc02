// The form that chooses the opponent and the board.

import { winLength } from "./coursework.js";
import { find, write } from "./dom.js";

/** @import { Setup } from "./api.js" */

/** @type {Record<string, string>} */
const TEMPERS = {
  random: "Picks any free box.",
  casual: "Takes a win and blocks a loss, but plans nothing.",
  perfect: "Never makes a mistake.",
};

/**
 * The setup for a new game, with a new seed. Also brings the form's dependent parts into line with it.
 * @param {HTMLFormElement} form
 * @returns {Setup}
 */
export function readSetup(form) {
  const chosen = (/** @type {string} */ name) => find(form, `[name=${name}]:checked`, HTMLInputElement).value;
  const solo = chosen("opponent") === "computer";
  for (const part of form.querySelectorAll(".solo")) part.toggleAttribute("disabled", !solo);
  write(find(form, "#temper", HTMLElement), TEMPERS[chosen("level")] ?? "");

  for (const input of form.querySelectorAll("input")) {
    if (input.name === "size") input.disabled = !winLength(Number(input.value), solo);
  }
  if (!winLength(Number(chosen("size")), solo)) find(form, "[name=size]:enabled", HTMLInputElement).checked = true;
  const size = Number(chosen("size"));
  write(find(form, "#goal", HTMLElement), `${winLength(size, solo)} in a row wins.`);

  const seed = Math.floor(Math.random() * 2 ** 32);
  const computer = { level: chosen("level"), seed, first: chosen("first") === "computer" };
  return { size, computer: solo ? computer : null };
}

/**
 * @param {HTMLFormElement} form
 * @param {Setup} setup
 */
export function writeSetup(form, { size, computer }) {
  /** @type {Record<string, string | undefined>} */
  const chosen = {
    opponent: computer ? "computer" : "friend",
    size: String(size),
    level: computer?.level,
    first: computer?.first ? "computer" : "person",
  };
  for (const input of form.querySelectorAll("input")) input.checked ||= input.value === chosen[input.name];
  readSetup(form);
}

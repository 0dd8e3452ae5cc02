// The form that chooses the opponent and the board.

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

  const seed = Math.floor(Math.random() * 2 ** 32);
  const computer = { level: chosen("level"), seed, first: chosen("first") === "computer" };
  return { size: Number(chosen("size")), computer: solo ? computer : null };
}

// Starts the page: switches between the two views, and hands them keys and dropped files.

import { find, offer } from "./dom.js";
import * as play from "./play.js";
import * as replay from "./replay.js";
import { pause } from "./stepper.js";

const part = (/** @type {string} */ selector) => find(document, selector, HTMLElement);

part("#to-play").addEventListener("click", () => turnTo(play.view));
part("#to-replay").addEventListener("click", () => turnTo(replay.view));
part("#review").addEventListener("click", async () => {
  const file = await play.currentScript();
  if (file) replay.open(file, true);
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if ((!play.view.hidden && play.press(event)) || shortcut(event)) event.preventDefault();
});

addEventListener("dragenter", welcome);
addEventListener("dragover", welcome);
addEventListener("dragleave", ({ relatedTarget }) => {
  if (!relatedTarget) part("#drop").hidden = true;
});
addEventListener("drop", (event) => {
  event.preventDefault();
  part("#drop").hidden = true;
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  turnTo(replay.view);
  replay.open(file);
});

/** @param {DragEvent} event */
function welcome(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  part("#drop").hidden = false;
}

/** @param {HTMLElement} shown */
async function turnTo(shown) {
  pause();
  for (const view of [play.view, replay.view]) {
    view.hidden = view !== shown;
    part(`#to-${view.id}`).setAttribute("aria-current", String(view === shown));
  }
  offer(part("#review"), (await play.currentScript()) !== null);
}

/**
 * Clicks the visible button that names this key in `aria-keyshortcuts`, and says whether there is one.
 * @param {KeyboardEvent} event
 */
function shortcut({ key, target, repeat }) {
  const letter = key.length === 1;
  // The console scrolls by these keys, and a held letter should not start game after game.
  if (letter ? repeat : target === part("#console")) return false;
  for (const button of document.querySelectorAll("button[aria-keyshortcuts]")) {
    const named = button.getAttribute("aria-keyshortcuts") === (letter ? key.toUpperCase() : key);
    if (named && button instanceof HTMLElement && button.offsetParent) {
      button.click();
      return true;
    }
  }
  return false;
}

// Starts the page of Play and Replay: switches between the two, and hands them keys and files.

import { checkFile } from "./api.js";
import { find, offer } from "./dom.js";
import { onFile, shortcut } from "./input.js";
import * as play from "./play.js";
import * as replay from "./replay.js";
import { pause } from "./stepper.js";

const part = (/** @type {string} */ selector) => find(document, selector, HTMLElement);

part("#to-play").addEventListener("click", () => turnTo(play.view));
part("#to-replay").addEventListener("click", () => turnTo(replay.view));
part("#review").addEventListener("click", async () => {
  const file = await play.currentScript();
  if (file) replay.open(file);
});
if (location.hash === "#replay") turnTo(replay.view);

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!play.view.hidden && play.press(event)) event.preventDefault();
  else shortcut(event);
});

onFile(replay.view, async (file) => {
  if (!/\.c$/i.test(file.name)) {
    turnTo(replay.view);
    replay.open(file);
    return;
  }
  try {
    await checkFile(file);
    part("#to-check").click();
  } catch (error) {
    turnTo(replay.view);
    replay.fail(error);
  }
});

/** @param {HTMLElement} shown */
async function turnTo(shown) {
  pause();
  history.replaceState(null, "", `#${shown.id}`);
  for (const view of [play.view, replay.view]) {
    view.hidden = view !== shown;
    part(`#to-${view.id}`).setAttribute("aria-current", String(view === shown));
  }
  offer(part("#review"), (await play.currentScript()) !== null);
}

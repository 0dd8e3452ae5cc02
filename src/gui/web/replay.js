// The Replay view: sends a script to the server, and shows its steps and its errors.

import { explain, replay } from "./api.js";
import { coursework } from "./coursework.js";
import { find, make, write } from "./dom.js";
import * as stepper from "./stepper.js";

/** @import { Message, Replay } from "./api.js" */

/** More than the server takes, so that it refuses a huge file without the browser reading all of it. */
const MOST_BYTES = 2 << 20;

/** @type {Replay} */
const NOTHING = { solo: false, moves: null, steps: [], errors: [], notes: [], offers: [] };

export const view = find(document, "#replay", HTMLElement);
const part = (/** @type {string} */ selector) => find(view, selector, HTMLElement);
const picker = find(view, "#file", HTMLInputElement);
const reading = find(view, "#reading select", HTMLSelectElement);
const asMoves = find(view, "#as-moves", HTMLButtonElement);

/** @type {Promise<ArrayBuffer>} The file's bytes as they are: the server alone decodes them. */
let bytes;
let name = "";
/** Whether the script is the Play view's game, which may well be unfinished. */
let own = false;
let loading = new AbortController();

for (const { size } of coursework.sizes.filter((rules) => rules.win_length)) {
  reading.append(make("option", { value: String(size) }, `moves on ${size}×${size}`));
}

part("#open").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  const file = picker.files?.[0];
  if (file) open(file);
  // Picking the same file again, after an edit, must count as a change.
  picker.value = "";
});
reading.addEventListener("change", load);
asMoves.addEventListener("click", () => {
  reading.value = asMoves.value;
  part("#forward").focus();
  load();
});

/**
 * @param {File} file
 * @param {boolean} isOwn
 */
export function open(file, isOwn = false) {
  [name, own] = [file.name, isOwn];
  bytes = file
    .slice(0, MOST_BYTES)
    .arrayBuffer()
    .catch((cause) => {
      throw new Error("The browser cannot read this. Is it a folder?", { cause });
    });
  reading.value = "";
  write(part("#file-name"), file.name);
  view.classList.add("opened");
  load();
}

async function load() {
  loading.abort();
  const { signal } = (loading = new AbortController());
  stepper.pause();
  view.dataset.busy = "true";
  write(part(".fault"), "");
  const size = reading.value;
  try {
    const answer = await replay(await bytes, name, size, signal);
    if (signal.aborted) return;
    if (own && !size) show({ ...answer, errors: [], offers: [] }, "", answer.errors.length ? "The game so far." : "");
    else show(answer, sentences(answer.errors), sentences(answer.notes));
  } catch (error) {
    if (!signal.aborted) show(NOTHING, explain(error), "");
  }
}

/** @param {Message[]} messages */
function sentences(messages) {
  return messages.map(({ line, text }) => `Line ${line}: ${text}.`).join("\n");
}

/**
 * @param {Replay} answer
 * @param {string} trouble
 * @param {string} note
 */
function show(answer, trouble, note) {
  const { solo, moves, steps, offers } = answer;
  view.dataset.busy = "false";
  view.classList.toggle("playable", steps.length > 0);
  write(part(".fault"), trouble);
  write(part("#note"), note);
  // A script's own `# ttt:` line leaves no choice.
  reading.disabled = solo || (moves !== null && !reading.value);
  if (moves) reading.value = String(moves);
  asMoves.hidden = offers.length === 0;
  asMoves.value = String(offers[0] ?? "");
  write(asMoves, `Read it as moves on ${asMoves.value}×${asMoves.value}`);
  stepper.load(answer);
}

// The Replay view: sends a script to the server, and shows its steps or its fault.

import { explain, replay } from "./api.js";
import { find, write } from "./dom.js";
import * as stepper from "./stepper.js";

/** @import { Replay } from "./api.js" */

/** More than the server takes, so that it refuses a huge file without the browser reading all of it. */
const MOST_BYTES = 2 << 20;

/** @type {Replay} */
const NOTHING = { solo: false, steps: [], fault: null, header_end: null };

export const view = find(document, "#replay", HTMLElement);
const part = (/** @type {string} */ selector) => find(view, selector, HTMLElement);
const picker = find(view, "#file", HTMLInputElement);
const reading = find(view, "#reading select", HTMLSelectElement);
const asMoves = find(view, "#as-moves", HTMLButtonElement);

/** @type {Promise<ArrayBuffer>} The file's bytes as they are: the server alone decodes them. */
let bytes;
let loading = new AbortController();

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

/** @param {File} file */
export function open(file) {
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
    const answer = await replay(await bytes, size, signal);
    if (!signal.aborted) show(answer, answer.fault ? `Line ${answer.fault.line}: ${answer.fault.cause}.` : "");
  } catch (error) {
    if (!signal.aborted) show(NOTHING, explain(error));
  }
}

/**
 * @param {Replay} answer
 * @param {string} trouble
 */
function show(answer, trouble) {
  const { steps, fault, header_end: headerEnd } = answer;
  view.dataset.busy = "false";
  view.classList.toggle("playable", steps.length > 0);
  write(part(".fault"), trouble);
  write(part("#note"), headerEnd ? `A header was skipped, down to line ${headerEnd}.` : "");
  asMoves.hidden = !fault?.size;
  asMoves.value = String(fault?.size ?? "");
  write(asMoves, `Read it as moves on ${asMoves.value}×${asMoves.value}`);
  stepper.load(answer);
}

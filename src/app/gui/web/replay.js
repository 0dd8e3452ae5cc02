// The Replay view: sends a script to the server, and shows its steps and its errors.

import { contents, explain, replay } from "./api.js";
import { coursework } from "./coursework.js";
import { find, make, write } from "./dom.js";
import * as stepper from "./stepper.js";
import { restore, store } from "./storage.js";

/** @import { Message, Replay } from "./api.js" */

/** @type {Replay} */
const NOTHING = {
  solo: false, moves: null, steps: [], errors: [], notes: [], offers: [], unfinished: false, cut: false,
};

export const view = find(document, "#replay", HTMLElement);
const part = (/** @type {string} */ selector) => find(view, selector, HTMLElement);
const reading = find(view, "#reading select", HTMLSelectElement);
const asMoves = find(view, "#as-moves", HTMLButtonElement);

/** @type {Promise<ArrayBuffer>} The file's bytes as they are: the server alone decodes them. */
let bytes;
let name = "";
let loading = new AbortController();

for (const { size } of coursework.sizes.filter((rules) => rules.win_length)) {
  reading.append(make("option", { value: String(size) }, `moves on ${size}×${size}`));
}

reading.addEventListener("change", () => load(0, false));
part("#retry").addEventListener("click", () => load(restore("step") ?? 0));
asMoves.addEventListener("click", () => {
  reading.value = asMoves.value;
  part("#forward").focus();
  load();
});

/** @type {{ name: string, size: string, bytes: number[] } | null} */
const saved = restore("script");
if (saved) open(new File([new Uint8Array(saved.bytes)], saved.name), saved.size, restore("step") ?? 0);

/** @param {File} file */
export function open(file, size = "", step = 0) {
  [name, bytes] = [file.name, contents(file)];
  reading.value = size;
  write(part("#file-name"), file.name);
  view.classList.add("opened");
  load(step);
}

/** @param {unknown} error */
export function fail(error) {
  write(part(".fault"), explain(error));
}

/** Unless the user has chosen how to read it, a file of moves is tried on the board that the server offers. */
async function load(step = 0, mayChoose = true) {
  loading.abort();
  const { signal } = (loading = new AbortController());
  stepper.pause();
  view.dataset.busy = "true";
  part("#retry").hidden = true;
  write(part(".fault"), "");
  store("script", null);
  try {
    const [sent, size] = [await bytes, reading.value];
    store("script", { name, size, bytes: [...new Uint8Array(sent)] });
    const answer = await replay(sent, name, size, signal);
    const offered = /\.(csv|moves)$/i.test(name) && answer.errors.length > 0 && answer.offers[0];
    // With no steps it is ambiguous, and its error is the question to ask.
    const tried = offered && mayChoose && answer.steps.length > 0 && (await replay(sent, name, `${offered}`, signal));
    if (signal.aborted) return;
    // A script's own `# ttt:` line leaves no choice.
    reading.disabled = answer.solo || (answer.moves !== null && !size);
    const [errors, notes] = [sentences(answer.errors), sentences(answer.notes)];
    if (tried && tried.errors.length === (tried.cut ? 1 : 0)) {
      const remarks = sentences([...tried.notes, ...tried.errors]);
      show(tried, step, "", `It holds moves only, and is read on ${offered}×${offered}.\n${remarks}`);
    } else if (tried) {
      show({ ...NOTHING, offers: answer.offers }, 0, "", "It holds moves only. Choose its board under “Read as”.");
    } else if (answer.unfinished || (offered && answer.steps.length === 0)) {
      show(answer, step, "", `${errors}\n${notes}`);
    } else {
      show(answer, step, errors, notes);
    }
  } catch (error) {
    if (signal.aborted) return;
    show(NOTHING, 0, explain(error), "");
    part("#retry").hidden = false;
  }
}

/** @param {Message[]} messages */
function sentences(messages) {
  return messages.map(({ line, text }) => `Line ${line}: ${text}.`).join("\n");
}

/**
 * @param {Replay} answer
 * @param {number} step
 * @param {string} trouble
 * @param {string} note
 */
function show(answer, step, trouble, note) {
  const { moves, steps, offers } = answer;
  view.dataset.busy = "false";
  view.classList.toggle("playable", steps.length > 0);
  write(part(".fault"), trouble);
  write(part("#note"), note.trim());
  if (moves) reading.value = String(moves);
  asMoves.hidden = offers.length === 0;
  asMoves.value = String(offers[0] ?? "");
  write(asMoves, `Read it as moves on ${asMoves.value}×${asMoves.value}`);
  stepper.load(answer, step);
}

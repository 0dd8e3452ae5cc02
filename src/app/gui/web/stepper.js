// Shows one step of a replay on the board, the console and the tape, and moves between steps.

import { Board } from "./board.js";
import { announce, find, offer, write } from "./dom.js";
import { Hints } from "./hints.js";
import { showStanding, showStatus } from "./status.js";
import { store } from "./storage.js";
import { Tape } from "./tape.js";
import { showConsole } from "./terminal.js";
import { news } from "./words.js";

/** @import { Position, Replay, Step } from "./api.js" */

const PACE_MS = 800;

const view = find(document, "#replay", HTMLElement);
const part = (/** @type {string} */ selector) => find(view, selector, HTMLElement);
const slider = find(view, "#step", HTMLInputElement);
const spaces = find(view, "#spaces", HTMLInputElement);
const board = new Board(part(".board"));
const hints = new Hints(view, board);
const tape = new Tape(part("#tape"), go);

/** @type {Step[]} */
let steps = [];
let solo = false;
let current = 0;
/** @type {number | undefined} Set while the steps play by themselves. */
let timer;

part("#first").addEventListener("click", () => go(0));
part("#back").addEventListener("click", () => go(current - 1));
part("#forward").addEventListener("click", () => go(current + 1));
part("#last").addEventListener("click", () => go(Infinity));
part("#auto").addEventListener("click", () => (timer === undefined ? run() : pause()));
slider.addEventListener("input", () => go(slider.valueAsNumber));
spaces.addEventListener("change", () => show(current));

/**
 * @param {Replay} replay
 * @param {number} step
 */
export function load(replay, step) {
  ({ steps, solo } = replay);
  slider.max = String(steps.length - 1);
  tape.load(replay);
  go(step);
}

export function pause() {
  clearInterval(timer);
  timer = undefined;
  part("#auto").setAttribute("aria-pressed", "false");
}

function run() {
  if (current === steps.length - 1) show(0);
  part("#auto").setAttribute("aria-pressed", "true");
  timer = setInterval(() => {
    show(current + 1);
    if (current === steps.length - 1) pause();
  }, PACE_MS);
}

/** @param {number} step */
function go(step) {
  pause();
  show(step);
}

/** @param {number} wanted */
function show(wanted) {
  const last = steps.length - 1;
  current = Math.max(0, Math.min(last, wanted));
  const step = steps[current];
  if (!step) return;
  const { position } = step;
  store("step", current);

  const size = position?.size ?? steps.find((later) => later.position)?.position?.size ?? 3;
  view.style.setProperty("--size", String(size));
  board.show(size, position, solo);
  hints.follow(position, solo);
  if (position) showStanding(part(".status"), position, solo);
  else showStatus(part(".status"), "Choosing the board");
  showConsole(part("#console"), steps.slice(0, current + 1), spaces.checked);
  tape.point(current);

  slider.valueAsNumber = current;
  slider.setAttribute("aria-valuetext", `Step ${current} of ${last}`);
  write(part("#count"), `${current} / ${last}`);
  for (const button of ["#first", "#back"]) offer(part(button), current > 0);
  for (const button of ["#forward", "#last"]) offer(part(button), current < last);

  announce(`Step ${current} of ${last}. ${describe(step, steps[current - 1]?.position ?? null)}`);
}

/**
 * @param {Step} step
 * @param {Position | null} before
 */
function describe({ answer, position }, before) {
  const typed = answer && `Line ${answer.line} answers ${answer.text}${answer.refused ? ", which is refused" : ""}.`;
  const newGame = before?.result && !position?.result;
  return [typed, position && news(newGame ? null : before, position, solo)].filter(Boolean).join(" ");
}

// The Play view: joins the current game to the board, the buttons and the score.

import { Board } from "./board.js";
import { hasChanged } from "./coursework.js";
import { announce, find, make, offer, write } from "./dom.js";
import { Game } from "./game.js";
import { Hints } from "./hints.js";
import { showScore } from "./score.js";
import { readSetup, writeSetup } from "./setup.js";
import { showStanding, showStatus } from "./status.js";
import { restore, store } from "./storage.js";
import { news } from "./words.js";

/** @import { Mark, Position, Setup } from "./api.js" */

/** @typedef {{ opponent: string, result: Mark | "tie" }} Point A finished game that counts for a score. */

/** A wait shorter than this is not worth a word: the headline would only flicker. */
const NOTICEABLE_MS = 150;

export const view = find(document, "#play", HTMLElement);
const part = (/** @type {string} */ selector) => find(view, selector, HTMLElement);
const form = find(view, "#setup", HTMLFormElement);
const board = new Board(part(".board"), choose);
const hints = new Hints(view, board);

/** @type {{ setup: Setup, moves: number[], points: Point[] } | null} */
const saved = restore("game");
if (saved) writeSetup(form, saved.setup);
let game = new Game(saved?.setup ?? readSetup(form), saved?.moves ?? [], show);
/** The games that were finished before the page was loaded. */
let earlier = saved?.points ?? [];
/** Every game since then that counts for a score. Counting afresh is what lets an undo take a point back. */
let games = [game];
/** @type {Position | null} What a screen reader last heard of. */
let announced = null;
/** @type {Game | null} The unfinished game that the current one took the place of. */
let left = null;
/** This stands above the board until the first move. */
let notice = hasChanged ? "The coursework file has changed, so this is a new game, with a new score." : "";

form.addEventListener("change", start);
// After a click on a setting, the arrows belong to the board. A key's click has no count.
form.addEventListener("click", ({ detail, target }) => detail > 0 && target instanceof HTMLElement && target.blur());
part("#new").addEventListener("click", start);
part("#undo").addEventListener("click", undo);
part("#save").addEventListener("click", save);
part("#reset").addEventListener("click", () => {
  earlier = earlier.filter((point) => point.opponent !== opponent(game));
  games = games.filter((other) => opponent(other) !== opponent(game));
  if (game.position?.result) start();
  else games.push(game);
  left = null;
  show(game);
  announce("The score is reset.");
});
show(game);

/**
 * Says whether the view has used the key.
 * @param {KeyboardEvent} event
 */
export function press(event) {
  return !(event.target instanceof HTMLInputElement) && board.steer(event.key);
}

/** The current game as a script, once it has a move. */
export async function currentScript() {
  const asked = game;
  await asked.settled;
  const { setup, moves, script } = asked;
  const name = `${setup.size}x${setup.size}-${setup.computer?.level ?? "two-players"}.txt`;
  return moves.length > 0 ? new File([script], name, { type: "text/plain" }) : null;
}

function undo() {
  if (game.moves.length > 0 || game.busy || !left) return game.undo();
  [game, left, announced] = [left, null, null];
  writeSetup(form, game.setup);
  show(game);
}

function start() {
  if (game.moves.length > 0) left = game.position?.result ? null : game;
  game = new Game(readSetup(form), [], show);
  games.push(game);
  announced = null;
  show(game);
}

/** @param {number} box */
function choose(box) {
  if (!game.busy && game.position?.result) announce("The game is over. Press N for a new one.");
  else if (!game.busy && game.position?.marks[box]) announce("That box is taken.");
  else game.take(box);
}

async function save() {
  const file = await currentScript();
  if (!file) return;
  const href = URL.createObjectURL(file);
  make("a", { href, download: file.name }).click();
  // Some browsers read the address only once the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
  announce(`Saving ${file.name}.`);
}

/** @param {Game} played */
function opponent(played) {
  return played.setup.computer?.level ?? "friend";
}

/** @param {Game} played */
function pointOf(played) {
  const result = played.position?.result;
  return result ? [{ opponent: opponent(played), result }] : [];
}

function showThinking() {
  if (!game.thinking) return;
  showStatus(part(".status"), "Thinking…", "O", true);
  announce("The computer is thinking.");
}

/** @param {Game} changed Perhaps an earlier game, whose last move still counts for the score. */
function show(changed) {
  const { setup, position, moves } = game;
  const solo = setup.computer !== null;
  const points = [...earlier, ...games.filter((other) => other !== game).flatMap(pointOf)];
  store("game", { setup, moves, points });
  const counted = [...points, ...pointOf(game)].filter((point) => point.opponent === opponent(game));
  showScore(part(".score"), counted.map((point) => point.result), solo);
  if (changed !== game) return;

  view.dataset.busy = String(game.busy);
  view.classList.toggle("solo", solo);
  view.classList.toggle("thinking", game.thinking);
  board.show(setup.size, position, solo, game.pending);
  hints.follow(game.busy ? null : position, solo);
  if (game.thinking) setTimeout(showThinking, NOTICEABLE_MS);
  else if (position) showStanding(part(".status"), position, solo);
  else if (game.failure) showStatus(part(".status"), "No game");
  if (moves.length > 0) notice = "";
  write(part("#changed"), notice);
  write(part(".fault"), game.failure);
  write(part("#score-title"), setup.computer ? `Score against ${setup.computer.level}` : "Score");
  offer(part("#undo"), moves.length > 0 || left !== null);
  offer(part("#save"), moves.length > 0);
  part("#new").classList.toggle("primary", Boolean(position?.result));

  if (position && position !== announced) {
    const undone = announced && position.moves.length < announced.moves.length ? "Move undone. " : "";
    const opening = `${moves.length > 0 ? "Game resumed" : "New game"}, ${setup.size} by ${setup.size}. `;
    announce((announced ? undone : opening) + news(announced, position, solo));
    announced = position;
  }
}

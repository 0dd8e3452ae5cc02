// The Check view: follows the server's latest check, and sends it files.

import { checkAgain, checkFile, checkNews, checkWatched, contents, explain, learn } from "./api.js";
import { announce, find, make, offer, write } from "./dom.js";
import { onFile, shortcut } from "./input.js";
import { showReport } from "./report.js";
import { store } from "./storage.js";

/** @import { Changes, Check } from "./api.js" */

const RETRY_MS = 1000;
const PHASES = { checking: "Checking…", repairing: "Looking for hints…", done: "Checked" };

const part = (/** @type {string} */ selector) => find(document, selector, HTMLElement);

/** @type {Check | undefined} */
let shown;

onFile(document.body, (file) => ask(take(file)));
addEventListener("keydown", shortcut);
part("#again").addEventListener("click", () => ask(checkAgain()));
part("#back").addEventListener("click", () => {
  // The button is about to go, and must not take the focus with it.
  part("#again").focus();
  ask(checkWatched());
});
part("#learn").addEventListener("click", async () => {
  if (part("#learn").ariaDisabled === "true") return;
  const label = part("#learn").textContent;
  offer(part("#learn"), false);
  write(part("#learn"), "Learning. This can take some minutes…");
  await ask(learn());
  offer(part("#learn"), true);
  write(part("#learn"), label);
});
follow();

/** @param {Promise<unknown>} call What it leads to comes as news. */
function ask(call) {
  write(part("#trouble"), "");
  return call.catch((error) => write(part("#trouble"), explain(error)));
}

/**
 * A script goes to Replay. A C file that Notepad saved as `zy12345.c.txt` is told from one by its braces.
 * @param {File} file
 */
async function take(file) {
  const bytes = new Uint8Array(await contents(file));
  const isScript = /\.(txt|in|csv|moves)$/i.test(file.name) && !bytes.includes("{".charCodeAt(0));
  if (!isScript) return checkFile(file);
  if (part("nav").hidden) throw new Error(`${file.name} is not a C file. Choose the file whose name ends in .c.`);
  store("script", { name: file.name, size: "", bytes: [...bytes] });
  store("step", 0);
  location.assign("index.html#replay");
}

async function follow() {
  for (;;) {
    try {
      const news = await checkNews(shown?.version);
      if (news.version !== shown?.version) show(news);
    } catch (error) {
      shown = undefined;
      document.body.dataset.phase = "checking";
      write(part("#phase"), "Not connected");
      write(part("#trouble"), `${explain(error)} Start ttt again, and use the page that it opens.`);
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

/** @param {Check} check */
function show(check) {
  const { name, phase, html, trouble, unused_standard: unused } = check;
  document.body.dataset.phase = phase;
  showHeader(check);
  write(part("#phase"), !name ? "Ready" : trouble ? "Not checked" : PHASES[phase]);
  write(part("#in-use"), check.standard && `The standard is ${check.standard}.`);
  write(part("#trouble"), trouble ? `ttt cannot check your program: ${trouble.replace(/\.?$/, ".")}` : "");
  const rename = "If it is your teacher’s, put it in the same folder as ttt, and name it coursework.toml.";
  write(part("#unused"), unused ? `The file ${unused} is not used. ${rename}` : "");
  part("#offer").hidden = !check.can_learn;
  part("#again").hidden = !name;
  part("#back").hidden = !check.watched || check.is_watched;
  write(part("#back span"), check.watched ?? "");
  if (name) {
    write(part("#name"), name);
    const copy = "This is a copy. Drop the file again after a change, or drop it on ttt.exe to have each save checked.";
    write(part("#advice"), check.is_watched ? "Save it in your editor, and it is checked again." : copy);
  }
  const isSameCheck = phase !== "checking" && shown?.phase === "repairing";
  if (html !== shown?.html) showReport(part("#report"), html ?? "", isSameCheck);
  if (check.changes) {
    document.querySelector("#changes")?.remove();
    document.querySelector(".standing")?.append(listed(check.changes));
  }
  shown = check;

  const texts = [...document.querySelectorAll("#mark, #next, #changes li")].map((element) => element.textContent);
  const said = phase !== "checking" && html ? texts : [part("#phase").textContent];
  document.title = name ? `${said[0]} · ${name}` : "Check your program";
  announce(said.join("\n"));
}

/**
 * An exercise has no game to play. Which it is becomes known with the standard.
 * @param {Check} check
 */
function showHeader({ exercise, standard, trouble }) {
  const isGame = exercise === null && Boolean(standard || trouble);
  part("#game-title").hidden = !isGame;
  part("nav").hidden = !isGame;
  part("#exercise-title").hidden = exercise === null;
  write(part("#exercise-title"), exercise ?? "");
}

/** @param {Changes} changes */
function listed({ marks: [before, now], better, worse }) {
  const item = (/** @type {string} */ tone, /** @type {string} */ word, /** @type {string} */ text) =>
    make("li", {}, make("b", { class: tone }, word), ` ${text}.`);
  const items = better.map((text) => item("good", "Mended", text));
  items.push(...worse.map((text) => item("bad", "New", text)));
  if (before !== null && now !== null && before !== now) {
    const text = `The mark was ${before}`;
    items.unshift(now > before ? item("good", "Better", text) : item("bad", "Worse", text));
  }
  const said = items.length > 0 ? items : [item("soft", "Same", "Nothing got better or worse")];
  return make("ul", { id: "changes", "aria-label": "Since the last check" }, ...said);
}

// What a console would show after some steps: all that was printed since the last clear, and the answers as typed.

import { make } from "./dom.js";

/** @import { Step } from "./api.js" */

const CLEAR = "\f";

/**
 * @param {HTMLElement} screen
 * @param {Step[]} steps
 * @param {boolean} showSpaces
 */
export function showConsole(screen, steps, showSpaces) {
  /** @type {{ typed: string | undefined, printed: string }[]} */
  let shown = [];
  for (const { answer, output } of steps) {
    const cleared = output.lastIndexOf(CLEAR) + 1;
    if (cleared) shown = [];
    shown.push({ typed: cleared ? undefined : answer?.text, printed: output.slice(cleared) });
  }
  const pieces = shown.flatMap(({ typed, printed }) => [
    ...(typed === undefined ? [] : [make("kbd", {}, `${typed}\n`)]),
    // The dots are painted behind the spaces, so that what is copied from here is still exact.
    make("samp", {}, ...(showSpaces ? printed.split(/( +)/).map(dotted) : [printed])),
  ]);
  screen.replaceChildren(...pieces);
  screen.scrollTop = screen.scrollHeight;
}

/** @param {string} run */
function dotted(run) {
  return run.startsWith(" ") ? make("span", { class: "spaces" }, run) : run;
}

// The server's calls, and the shapes of what they take and give.

/**
 * @typedef {string} Mark One character.
 * @typedef {"win" | "draw" | "loss"} Value
 * @typedef {{ level: string, seed: number, first: boolean }} Computer
 * @typedef {{ size: number, computer: Computer | null }} Setup
 *
 * @typedef {object} Position
 * @property {number} size
 * @property {number[]} moves Both sides' boxes, in order.
 * @property {(Mark | null)[]} marks
 * @property {Mark | null} turn
 * @property {Mark | "tie" | null} result
 * @property {number[][]} lines
 *
 * @typedef {{ value: Value, best: number[], boxes: (Value | null)[] }} Solution
 * @typedef {{ text: string, line: number, refused: boolean }} Answer
 * @typedef {{ answer: Answer | null, output: string, position: Position | null }} Step
 * @typedef {{ line: number, text: string }} Message
 *
 * @typedef {object} Replay
 * @property {boolean} solo
 * @property {number | null} moves The size on which it was read as moves only.
 * @property {Step[]} steps
 * @property {Message[]} errors
 * @property {Message[]} notes
 * @property {number[]} offers The sizes on which moves only may be the better reading.
 * @property {boolean} unfinished Whether the errors only say that it stops too soon.
 * @property {boolean} cut Whether the last error says that the page stops before its end.
 *
 * @typedef {{ marks: [number | null, number | null], better: string[], worse: string[] }} Changes
 *
 * @typedef {object} Check
 * @property {number} version
 * @property {"checking" | "repairing" | "done"} phase
 * @property {string | null} name
 * @property {boolean} is_watched
 * @property {string | null} watched The name of the file that ttt was started with.
 * @property {string} standard
 * @property {string | null} exercise The title of a console exercise, which has no game.
 * @property {boolean} can_learn
 * @property {string | null} unused_standard
 * @property {string | null} trouble
 * @property {string | null} html
 * @property {Changes | null} changes
 *
 * @typedef {object} Facts
 * @property {Mark[]} marks
 * @property {{ size: number, win_length: number | null, usual_win_length: number }[]} sizes
 * @property {string[]} wins
 * @property {string} tie
 */

const BUSY = 503;
const RETRY_MS = 250;

/** More than the server takes, so that it refuses a huge file without the browser reading all of it. */
const MOST_BYTES = 2 << 20;

/** @returns {Promise<Facts>} */
export async function facts() {
  return (await fetch("api/coursework")).json();
}

/**
 * @param {Setup} setup
 * @param {number[]} moves The boxes that people chose.
 * @returns {Promise<{ position: Position, script: string }>}
 */
export function play(setup, moves) {
  return post("api/play", JSON.stringify({ ...setup, moves }));
}

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 * @returns {Promise<Solution>}
 */
export function solve({ size, moves }, signal) {
  return post("api/solve", JSON.stringify({ size, moves }), signal);
}

/**
 * @param {ArrayBuffer} bytes
 * @param {string} name
 * @param {string} size The board's side if the file holds moves only, or else empty.
 * @param {AbortSignal} signal
 * @returns {Promise<Replay>}
 */
export function replay(bytes, name, size, signal) {
  return post(`api/replay?${new URLSearchParams(size ? { size } : { name })}`, bytes, signal);
}

/**
 * Waits until the Check view differs from this version, or for some seconds.
 * @param {number} [version]
 * @returns {Promise<Check>}
 */
export function checkNews(version) {
  return call(`api/check?after=${version ?? ""}`, {});
}

/** @param {File} file */
export async function checkFile(file) {
  return post(`api/check?${new URLSearchParams({ name: file.name, wait: "no" })}`, await contents(file));
}

export const checkAgain = () => post("api/check/again", "");
export const checkWatched = () => post("api/check/watched", "");
export const learn = () => post("api/check/learn", "");

/** @param {File} file */
export async function contents(file) {
  try {
    return await file.slice(0, MOST_BYTES).arrayBuffer();
  } catch (cause) {
    throw new Error("The browser cannot read this. Is it a folder?", { cause });
  }
}

/**
 * What to tell the user about a failed call.
 * @param {unknown} error
 */
export function explain(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
function post(path, body, signal) {
  return call(path, { method: "POST", body, signal });
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function call(path, options) {
  for (;;) {
    const response = await fetch(path, options).catch((cause) => {
      throw new Error("The server does not answer. Is ttt still running?", { cause });
    });
    const answer = await response.json();
    if (response.ok) return answer;
    if (response.status !== BUSY) throw new Error(`ttt cannot do that: ${answer.error.replace(/\.$/, "")}.`);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

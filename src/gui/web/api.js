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
 *
 * @typedef {object} Facts
 * @property {Mark[]} marks
 * @property {{ size: number, win_length: number | null, usual_win_length: number }[]} sizes
 * @property {string[]} wins
 * @property {string} tie
 */

const BUSY = 503;
const RETRY_MS = 250;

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
async function post(path, body, signal) {
  for (;;) {
    const response = await fetch(path, { method: "POST", body, signal }).catch((cause) => {
      throw new Error("The server does not answer. Is “ttt gui” still running?", { cause });
    });
    const answer = await response.json();
    if (response.ok) return answer;
    if (response.status !== BUSY) throw new Error(`The server refused: ${answer.error}.`);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

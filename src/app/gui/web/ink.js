// Pen strokes as SVG: the grid, the marks, the winning line and the tally. A box is 100 units wide.

/** @import { Mark } from "./api.js" */

const SVG = "http://www.w3.org/2000/svg";

/**
 * A number from -1 to 1 that looks random but depends only on `seed`, so that a redrawn stroke stays put.
 * @param {number} seed
 */
function tremor(seed) {
  return (Math.sin(seed * 127.1 + 3) * 4375.85) % 1;
}

/**
 * A line that bows a little, as one drawn freehand does.
 * @param {[number, number, number, number]} ends
 * @param {number} seed
 * @param {number} sway
 */
function stroke([x1, y1, x2, y2], seed, sway) {
  const near = (/** @type {number} */ value) => (value + sway * tremor(seed++)).toFixed(1);
  return `M${near(x1)} ${near(y1)}Q${near((x1 + x2) / 2)} ${near((y1 + y2) / 2)} ${near(x2)} ${near(y2)}`;
}

/**
 * @param {string} className
 * @param {number} width
 * @param {number} height
 * @param {string[]} strokes
 */
function drawing(className, width, height, strokes) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", `ink ${className}`);
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("aria-hidden", "true");
  for (const d of strokes) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", d);
    // Lets one animation draw strokes of every length.
    path.setAttribute("pathLength", "1");
  }
  return svg;
}

/** @param {number} size */
export function grid(size) {
  const width = size * 100;
  const strokes = [];
  for (let at = 100; at < width; at += 100) {
    strokes.push(stroke([at, 5, at, width - 5], at, 3), stroke([5, at, width - 5, at], at + 50, 3));
  }
  return drawing("rules", width, width, strokes);
}

/**
 * A cross or a ring is drawn, and any other mark is written.
 * @param {Mark} which
 * @param {string} pen
 * @param {number} seed
 */
export function mark(which, pen, seed) {
  const cross = [stroke([27, 26, 73, 75], seed * 13, 3.5), stroke([74, 25, 27, 74], seed * 13 + 6, 3.5)];
  const ring = ["M50 25C34 25 23 37 23 52S36 78 51 77 78 65 77 49C76 33 63 22 41 23"];
  const [shape, strokes] = which === "X" ? ["cross", cross] : which === "O" ? ["ring", ring] : ["letter", []];
  const svg = drawing(`mark ${shape} ${pen}`, 100, 100, strokes);
  if (shape === "letter") {
    const text = svg.appendChild(document.createElementNS(SVG, "text"));
    text.setAttribute("x", "50");
    text.setAttribute("y", "50");
    text.textContent = which;
  }
  // Turning the whole picture would push its corners out of the box, and widen the page on a phone.
  const angle = tremor(seed) * (shape === "ring" ? 35 : 4);
  for (const part of svg.children) part.setAttribute("transform", `rotate(${angle} 50 50)`);
  return svg;
}

/**
 * A highlighter's sweep over each line of boxes.
 * @param {number} size
 * @param {number[][]} lines
 */
export function sweeps(size, lines) {
  /** @type {(box: number) => [number, number]} */
  const centre = (box) => [(box % size) * 100 + 50, Math.floor(box / size) * 100 + 50];
  const sweep = (/** @type {number[]} */ line) =>
    stroke([...centre(Math.min(...line)), ...centre(Math.max(...line))], size, 3);
  return drawing("sweeps", size * 100, size * 100, lines.map(sweep));
}

/**
 * Up to five tally marks: four uprights, and the fifth across them.
 * @param {number} count
 * @param {number} seed
 */
export function gate(count, seed) {
  const uprights = [7, 14, 21, 28].map((x) => stroke([x, 3, x, 23], seed + x, 1.2));
  const strokes = [...uprights, stroke([2, 19, 33, 7], seed, 1.2)].slice(0, count);
  return drawing("gate", Math.min(35, 7 * count + 7), 26, strokes);
}

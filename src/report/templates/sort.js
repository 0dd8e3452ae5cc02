// Sorts the class table by the column whose header is pressed, and the other way when it is pressed again.

const table = /** @type {HTMLTableElement} */ (document.getElementById("class"));
const headers = [...table.querySelectorAll("th")];
const body = /** @type {HTMLTableSectionElement} */ (table.tBodies[0]);

/**
 * A cell's size as a number. One without a number comes before all others.
 * @param {string} text
 * @returns {number}
 */
function magnitude(text) {
  return Number(text.match(/[\d.]+/)?.[0] ?? -1);
}

for (const [column, header] of headers.entries()) {
  header.addEventListener("click", () => {
    const sign = header.ariaSort === "ascending" ? -1 : 1;
    for (const other of headers) other.ariaSort = null;
    header.ariaSort = sign > 0 ? "ascending" : "descending";

    /** @type {(row: HTMLTableRowElement) => string} */
    const text = (row) => row.cells[column]?.textContent ?? "";
    /** @type {(a: string, b: string) => number} */
    const compare = header.classList.contains("number")
      ? (a, b) => magnitude(a) - magnitude(b)
      : (a, b) => a.localeCompare(b, undefined, { numeric: true });
    body.append(...[...body.rows].sort((a, b) => sign * compare(text(a), text(b))));
  });
}

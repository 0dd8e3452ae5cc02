// Searches and sorts the class table. The tab remembers both, for the way back from a student's page.

const table = /** @type {HTMLTableElement} */ (document.getElementById("class"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const shown = /** @type {HTMLElement} */ (document.getElementById("shown"));
const body = /** @type {HTMLTableSectionElement} */ (table.tBodies[0]);
const headers = [...table.querySelectorAll("th")];
const collator = new Intl.Collator(undefined, { numeric: true });
const storageKey = `ttt-class ${location.pathname.replace(/index\.html$/, "")}`;
const students = [...body.rows].map((row) => {
  const cells = [...row.cells].map((cell) => cell.textContent);
  return { row, cells, text: plain(cells.join(" ")) };
});
const order = { column: -1, sign: 1 };

/**
 * Text without its case and accents, so that "jose" finds José.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function filter() {
  const words = plain(search.value).split(/\s+/);
  for (const { row, text } of students) row.hidden = !words.every((word) => text.includes(word));
  const count = students.filter(({ row }) => !row.hidden).length;
  shown.textContent = count === students.length ? "" : `${count} of ${students.length} shown`;
}

function sort() {
  const { column, sign } = order;
  const header = headers[column];
  if (!header) return;
  for (const other of headers) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  /** @type {(a: string, b: string) => number} */
  const compare = header.classList.contains("number") ? (a, b) => Number(a || -1) - Number(b || -1) : collator.compare;
  students.sort((a, b) => sign * compare(a.cells[column] ?? "", b.cells[column] ?? ""));
  body.replaceChildren(...students.map(({ row }) => row));
}

for (const [column, header] of headers.entries()) {
  header.addEventListener("click", () => {
    Object.assign(order, { column, sign: header.ariaSort === "ascending" ? -1 : 1 });
    sort();
  });
}
search.addEventListener("input", filter);
addEventListener("keydown", (event) => {
  if (event.target === search || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "b") document.getElementById("back")?.click();
  if (event.key !== "/") return;
  event.preventDefault();
  search.focus();
});

// A browser that is set to keep no data throws here, so this comes last.
const kept = JSON.parse(sessionStorage.getItem(storageKey) ?? "{}");
Object.assign(order, kept.order);
search.value = kept.search ?? "";
sort();
filter();
addEventListener("pagehide", () => sessionStorage.setItem(storageKey, JSON.stringify({ order, search: search.value })));

export {};

// Puts the server's report into the page, and keeps the reader's place in it.

/** The page's only markup from a string. The server's templates have escaped all text in it. */
const policy = Reflect.get(window, "trustedTypes")?.createPolicy("report", { createHTML: String });

/**
 * @param {HTMLElement} holder
 * @param {string} html
 * @param {boolean} isSameCheck Whether it only gains repairs, so that each fault still has its id.
 */
export function showReport(holder, html, isSameCheck) {
  const kept = isSameCheck ? [...holder.querySelectorAll("[open], :checked")].map(({ id }) => id) : [];
  const focus = holder.querySelector(":focus");
  const [owner, scrolled] = [focus?.closest("[id]"), holder.querySelector("#source")?.scrollTop];
  const parsed = new DOMParser().parseFromString(policy?.createHTML(html) ?? html, "text/html");
  holder.replaceChildren(...parsed.body.childNodes);

  for (const element of kept.map((id) => document.getElementById(id))) {
    if (element instanceof HTMLDetailsElement) element.open = true;
    if (element instanceof HTMLInputElement) element.checked = true;
  }
  const again = owner && document.getElementById(owner.id);
  const focused = focus && focus !== owner ? again?.querySelector(focus.tagName) : again;
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });

  const source = holder.querySelector("#source");
  const first = holder.querySelector("#source [href='#fault-1']")?.parentElement ?? holder.querySelector(".marked");
  const place = first instanceof HTMLElement && !(isSameCheck && focus) ? first.offsetTop - innerHeight / 4 : scrolled;
  source?.scrollTo({ top: place });
}

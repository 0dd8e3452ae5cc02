// Finding and making elements. Text only ever enters the page as text.

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new TypeError(`the page has no ${selector}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Changes an element's text only if it differs, since a live region repeats whatever is written to it.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {Element} button
 * @param {boolean} available
 */
export function offer(button, available) {
  button.setAttribute("aria-disabled", String(!available));
}

/**
 * Tells a screen reader what has happened.
 * @param {string} news
 */
export function announce(news) {
  find(document, "#announcer", HTMLElement).textContent = news;
}

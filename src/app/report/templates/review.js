// The keys of a review. Each one presses the control that names it, so the page also works without them.

const form = /** @type {HTMLFormElement} */ (document.getElementById("decide"));
const reason = /** @type {HTMLInputElement} */ (form.querySelector("[name=reason]"));

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest(".fields")) fillIn(focused, event.key);
  else if (/^[a-z]$/i.test(event.key)) press(event);
});

/**
 * Among the form's fields no letter is a shortcut. One that is typed at a tick-box or the button goes into the reason.
 * @param {HTMLElement} field
 * @param {string} key
 */
function fillIn(field, key) {
  // An input method, as for Chinese, gives "Process" in place of the letter.
  const isText = /^\S$/u.test(key) || key === "Process";
  if (key === "Escape") field.blur();
  else if (isText && !field.matches("[type=text]")) reason.focus();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const control = document.querySelector(`[aria-keyshortcuts=${event.key.toLowerCase()}]:not(:disabled)`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  // A withdrawal takes effect at once, so one stray letter must not make it. Enter then does.
  if (control instanceof HTMLButtonElement) return control.focus();
  control.click();
  if (control instanceof HTMLInputElement) {
    [...form.querySelectorAll("input")].find((input) => input.type !== "radio" && input.offsetParent)?.focus();
  }
}

// A large class takes a moment to write, and a second Enter must not send the form again.
for (const sent of document.forms) {
  sent.addEventListener("submit", (event) => {
    if (sent.ariaBusy) event.preventDefault();
    sent.ariaBusy = "true";
  });
  addEventListener("pageshow", () => (sent.ariaBusy = null));
}

export {};

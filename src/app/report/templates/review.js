// The keys of a review. Each one presses the control that names it, so the page also works without them.

const form = /** @type {HTMLFormElement} */ (document.getElementById("decide"));

addEventListener("keydown", (event) => {
  const focused = document.activeElement;
  const isTyping = focused instanceof HTMLInputElement && focused.type === "text";
  if (isTyping && event.key === "Escape") focused.blur();
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !/^[a-z]$/i.test(event.key)) return;
  const control = document.querySelector(`[aria-keyshortcuts=${event.key.toLowerCase()}]:not(:disabled)`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  control.click();
  if (control instanceof HTMLInputElement) {
    [...form.querySelectorAll("input")].find((input) => input.type !== "radio" && input.offsetParent)?.focus();
  }
});

// A large class takes a moment to write, and a second Enter must not add a second row.
form.addEventListener("submit", (event) => {
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = "true";
});
addEventListener("pageshow", () => (form.ariaBusy = null));

export {};

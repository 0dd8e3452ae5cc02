// What every view takes alike: keys that stand for buttons, and files that are dropped or chosen.

import { find } from "./dom.js";

/**
 * @param {HTMLElement} view It has the button that opens the file chooser.
 * @param {(file: File) => void} take
 */
export function onFile(view, take) {
  const cover = find(document, "#drop", HTMLElement);
  const welcome = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    cover.hidden = false;
  };
  addEventListener("dragenter", welcome);
  addEventListener("dragover", welcome);
  addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) cover.hidden = true;
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    cover.hidden = true;
    const file = event.dataTransfer?.files[0];
    if (file) take(file);
  });

  const picker = find(view, "#file", HTMLInputElement);
  find(view, "#open", HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) take(file);
    // Picking the same file again, after an edit, must count as a change.
    picker.value = "";
  });
}

/**
 * Clicks the visible control that names this key in `aria-keyshortcuts`.
 * @param {KeyboardEvent} event
 */
export function shortcut(event) {
  const { key, target, repeat } = event;
  const letter = key.length === 1;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // The console scrolls by these keys, and a held letter should not start game after game.
  if (letter ? repeat : target === document.querySelector("#console")) return;
  for (const control of document.querySelectorAll("[aria-keyshortcuts]")) {
    const named = control.getAttribute("aria-keyshortcuts") === (letter ? key.toUpperCase() : key);
    if (named && control instanceof HTMLElement && control.offsetParent) {
      event.preventDefault();
      control.click();
      return;
    }
  }
}

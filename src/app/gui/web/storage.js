// Keeps the game, the score, the script and the hints for as long as the tab is open, so that they survive a reload.

const PREFIX = "ttt ";

/** @param {string} key */
export function restore(key) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} saved
 */
export function store(key, saved) {
  try {
    sessionStorage.setItem(PREFIX + key, JSON.stringify(saved));
  } catch {
    // A browser that forbids storage still plays.
  }
}

// Keeps the position, or the place in a list of mistakes, in the page's address.

/** Safari throws at more than 100 changes in 30 seconds. */
const INTERVAL_MS = 350;

/** @type {string | null} */
let waiting = null;
let isResting = false;

/** @param {string} address Its query or its fragment. */
export function showInAddress(address) {
  waiting = address;
  if (!isResting) write();
}

function write() {
  isResting = waiting !== null;
  if (!waiting) return;
  history.replaceState(null, "", waiting);
  waiting = null;
  setTimeout(write, INTERVAL_MS);
}

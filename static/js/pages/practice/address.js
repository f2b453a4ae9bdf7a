// Keeps the position in the page's address.

import { queryOf } from "../../model/position.js";

/** @import { Position } from "../../model/position.js" */

/** Safari throws at more than 100 changes in 30 seconds. */
const INTERVAL_MS = 350;

/** @type {Position | null} */
let waiting = null;
let isResting = false;

/** @param {Position} position */
export function showInAddress(position) {
  waiting = position;
  if (!isResting) write();
}

function write() {
  isResting = waiting !== null;
  if (!waiting) return;
  history.replaceState(null, "", `?${queryOf(waiting)}`);
  waiting = null;
  setTimeout(write, INTERVAL_MS);
}

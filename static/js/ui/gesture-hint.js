// The words over the board that teach the gestures, in the first game on a touch screen.

import { byId } from "./dom.js";

const HINT_MS = 8000;

/** @returns {boolean} Whether this screen has a use for the hint. */
export function showGestureHint() {
  if (!matchMedia("(pointer: coarse)").matches) return false;
  byId("gesture-hint").hidden = false;
  setTimeout(hideGestureHint, HINT_MS);
  return true;
}

export function hideGestureHint() {
  byId("gesture-hint").hidden = true;
}

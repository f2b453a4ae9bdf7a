// Turns key presses into actions, and leaves the browser its own.

import { BINDINGS } from "./bindings.js";

/** @import { Action } from "./bindings.js" */

/** @param {(action: Action) => void} onAction */
export function listenToKeyboard(onAction) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const binding = BINDINGS.find(({ codes }) => codes.includes(event.code));
    if (!binding || pressesControl(event, binding.action)) return;
    event.preventDefault();
    if (binding.repeats || !event.repeat) onAction(binding.action);
  });
}

/**
 * Whether the player has tabbed to a button or link and means this key for it. Space counts only
 * on a card: during play it must drop, wherever the focus is.
 *
 * @param {KeyboardEvent} event
 * @param {Action} action
 * @returns {boolean}
 */
function pressesControl({ code, repeat, target }, action) {
  if (repeat || !(target instanceof Element)) return false;
  if (code === "Space") return target.matches(".screen button");
  return action === "confirm" && target.matches("a, button");
}

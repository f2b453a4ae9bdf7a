// Turns key presses into actions, and leaves the browser its own.

import { actionOf, keyOf } from "./bindings.js";

/** @import { Action, Keys } from "./bindings.js" */
/** @import { Controls } from "./controls.js" */

/**
 * @param {Controls} controls
 * @param {() => Keys} keys
 */
export function listenToKeyboard(controls, keys) {
  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]") || isShortcut(event, keys())) return;
    const action = actionOf(keys(), keyOf(event.code));
    if (!action || isForControl(event, action)) return;
    event.preventDefault();
    if (!event.repeat) controls.press(event.code, action);
  });
  addEventListener("keyup", ({ code }) => {
    // macOS reports no release of other keys while Meta is down.
    if (keyOf(code) === "Meta") controls.releaseAll();
    else controls.release(code);
  });
}

/**
 * During play, a modifier that the player has bound is a key like any other.
 *
 * @param {KeyboardEvent} event
 * @param {Keys} keys
 * @returns {boolean}
 */
function isShortcut({ ctrlKey, altKey, metaKey }, keys) {
  const playing = !document.querySelector(".screen:not([hidden])");
  /** @param {string} modifier */
  const isBound = (modifier) => playing && actionOf(keys, modifier) !== undefined;
  return metaKey || (ctrlKey && !isBound("Control")) || (altKey && !isBound("Alt"));
}

/**
 * Whether the player has tabbed to a control and means this key for it. Space counts only on a
 * card: during play it must drop, wherever the focus is.
 *
 * @param {KeyboardEvent} event
 * @param {Action} action
 * @returns {boolean}
 */
function isForControl({ code, repeat, target }, action) {
  if (repeat || !(target instanceof Element) || action === "back") return false;
  if (action === "confirm") return target.matches("a, button");
  return target.matches(code === "Space" ? ".screen :is(button, input)" : ".screen input");
}

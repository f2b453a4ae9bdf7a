// Turns key presses into actions, and leaves the browser its own.

import { actionOf, canBind, keyOf } from "./bindings.js";

/** @import { Action, Keys } from "./bindings.js" */
/** @import { Controls } from "./controls.js" */

/**
 * @param {Controls} controls
 * @param {() => Keys} keys
 */
export function listenToKeyboard(controls, keys) {
  /** @type {Set<string>} The codes of the keys that are down. */
  const down = new Set();

  addEventListener("keydown", (event) => {
    down.add(event.code);
    const action = actionOf(keys(), event.code);
    if (!action || isTyping(event)) return;
    if (isShortcut(event, keys(), down) || isForControl(event, action)) return;
    const dialog = document.querySelector("dialog[open]");
    // A dialog keeps every key but the one that opened it.
    if (dialog && dialog.id !== action) return;
    event.preventDefault();
    // While a form waits for a name, only the card's own keys work.
    const isForForm = document.querySelector("[data-takes-keys]") && canBind(event.code);
    if (!event.repeat && !isForForm) controls.press(event.code, action);
  });
  addEventListener("keyup", ({ code, shiftKey }) => {
    // With both Shift keys down, Windows reports the release of the last one only.
    const released = keyOf(code) === "Shift" && !shiftKey ? ["ShiftLeft", "ShiftRight"] : [code];
    for (const each of released) if (down.delete(each)) controls.release(each);
    // macOS reports no release of other keys while Meta is down.
    if (keyOf(code) === "Meta") controls.releaseAll();
  });
  addEventListener("blur", () => down.clear());
}

/** @param {KeyboardEvent} event */
function isTyping({ target }) {
  if (target instanceof HTMLSelectElement) return true;
  return target instanceof HTMLInputElement && target.type === "text" && !target.readOnly;
}

/**
 * During play, a modifier that the player has bound is a key like any other.
 *
 * @param {KeyboardEvent} event
 * @param {Keys} keys
 * @param {Set<string>} down
 * @returns {boolean}
 */
function isShortcut({ ctrlKey, altKey, metaKey }, keys, down) {
  const playing = !document.querySelector(".screen:not([hidden])");
  /** @param {string} modifier */
  const isBound = (modifier) =>
    playing && [...down].some((code) => keyOf(code) === modifier && actionOf(keys, code));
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
  if (action === "help" && code !== "Space") return false;
  if (action === "confirm") return target.matches("a, button, summary");
  return target.matches(code === "Space" ? ".screen :is(button, input, summary)" : ".screen input");
}

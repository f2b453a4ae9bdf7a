// The names of keys, and the on-screen lists of them.

import { ACTION_NAMES, BINDABLE } from "../input/bindings.js";
import { element } from "./dom.js";

/** @import { Keys } from "../input/bindings.js" */

/** @typedef {ReadonlyMap<string, string>} Layout What is printed on each key, by its code. */

const PRACTICE_ONLY = ["undo", "redo", "hint"];
const SHORT_NAMES = new Map([
  ["ArrowLeft", "←"],
  ["ArrowRight", "→"],
  ["ArrowDown", "↓"],
  ["ArrowUp", "↑"],
  ["Control", "Ctrl"],
  ["ControlLeft", "L Ctrl"],
  ["ControlRight", "R Ctrl"],
  ["ShiftLeft", "L Shift"],
  ["ShiftRight", "R Shift"],
  ["AltLeft", "L Alt"],
  ["AltRight", "R Alt"],
  ["CapsLock", "Caps"],
  ["PageUp", "PgUp"],
  ["PageDown", "PgDn"],
]);

/** @type {Layout} */
let layout = new Map();

/** Keys have their QWERTY names until this ends, and after it if the browser tells no others. */
export async function learnLayout() {
  const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<Layout> } }} */ (
    navigator
  );
  // The browser refuses this inside another site's frame.
  layout = (await keyboard?.getLayoutMap().catch(() => null)) ?? layout;
}

/**
 * @param {string} key
 * @returns {string}
 */
export function nameOf(key) {
  const printed = SHORT_NAMES.get(key) ?? layout.get(key)?.toUpperCase();
  const words = key.replace(/^(Key|Digit)/, "").replace(/^Numpad/, "Num ");
  // Spaces let a long name wrap.
  return printed ?? words.replace(/([a-z])([A-Z])/g, "$1 $2");
}

/** @param {Keys} keys The lists are a game's, so they leave out those of practice. */
export function fillKeyLists(keys) {
  const [help] = keys.help;
  for (const cap of document.querySelectorAll(".open-help kbd")) {
    cap.textContent = help ? nameOf(help) : "";
  }
  for (const list of document.querySelectorAll(".keys")) {
    list.replaceChildren();
    for (const action of BINDABLE.filter((action) => !PRACTICE_ONLY.includes(action))) {
      const caps = keys[action].map((key) => element("kbd", nameOf(key)));
      const row = [element("dt", ACTION_NAMES[action]), element("dd", ...caps)];
      for (const part of row) part.dataset.action = action;
      list.append(...row);
    }
  }
}

// Reads saved keys and gamepad buttons. None gets two actions, and a player's choice beats a default.

import { BINDABLE, canBind, DEFAULT_KEYS, KEYS_PER_ACTION, without } from "../input/bindings.js";
import { BUTTON_ACTIONS, DEFAULT_BUTTONS } from "../input/buttons.js";

/** @import { Keys } from "../input/bindings.js" */
/** @import { Buttons } from "../input/buttons.js" */

/**
 * @param {Record<string, unknown>} saved
 * @returns {Keys}
 */
export function readKeys(saved) {
  const keys = { ...DEFAULT_KEYS };
  /** @type {string[]} */
  const taken = [];
  const chosen = BINDABLE.filter((action) => isKeyList(saved[action]));
  for (const action of new Set([...chosen, ...BINDABLE])) {
    const list = saved[action];
    const wanted = isKeyList(list) ? list : DEFAULT_KEYS[action];
    const free = new Set(wanted.flatMap((key) => without(key, taken) ?? []));
    keys[action] = [...free].slice(0, KEYS_PER_ACTION);
    taken.push(...keys[action]);
  }
  return keys;
}

/**
 * @param {Record<string, unknown>} saved
 * @returns {Buttons}
 */
export function readButtons(saved) {
  const buttons = { ...DEFAULT_BUTTONS };
  /** @type {number[]} */
  const taken = [];
  const chosen = BUTTON_ACTIONS.filter((action) => isButtonList(saved[action]));
  for (const action of new Set([...chosen, ...BUTTON_ACTIONS])) {
    const list = saved[action];
    const wanted = new Set(isButtonList(list) ? list : DEFAULT_BUTTONS[action]);
    buttons[action] = [...wanted].filter((button) => !taken.includes(button));
    taken.push(...buttons[action]);
  }
  return buttons;
}

/**
 * @param {unknown} value
 * @returns {value is string[]}
 */
function isKeyList(value) {
  return Array.isArray(value) && value.every((key) => typeof key === "string" && canBind(key));
}

/**
 * @param {unknown} value
 * @returns {value is number[]}
 */
function isButtonList(value) {
  return Array.isArray(value) && value.every((button) => Number.isInteger(button) && button >= 0);
}

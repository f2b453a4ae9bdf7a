// What a player can set, the defaults, and how to read settings that may be damaged.

import { BINDABLE, canBind, DEFAULT_KEYS, KEYS_PER_ACTION } from "../input/bindings.js";

/** @import { Keys } from "../input/bindings.js" */
/** @import { Timing } from "../input/handling.js" */

/**
 * @typedef {object} Preferences
 * @property {boolean} muted
 * @property {boolean} colourBlind
 * @property {"classic" | "srs"} versusRules
 * @property {Keys} keys
 */

/** @typedef {Readonly<Timing & Preferences>} Settings */

/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  delay: 167,
  rate: 33,
  softDrop: 33,
  muted: false,
  colourBlind: false,
  versusRules: "classic",
  keys: DEFAULT_KEYS,
};

export const LONGEST_MS = 1000;

/**
 * @param {unknown} value
 * @returns {Record<string, unknown>} The value if it is a JSON object, or else an empty one.
 */
export function asObject(value) {
  return typeof value === "object" && !Array.isArray(value) ? { ...value } : {};
}

/**
 * @param {unknown} saved
 * @returns {Settings} Each setting that is sound, and the default for each that is not.
 */
export function readSettings(saved) {
  const { delay, rate, softDrop, muted, colourBlind, versusRules, keys } = asObject(saved);
  return {
    delay: isTime(delay) ? delay : DEFAULT_SETTINGS.delay,
    rate: isTime(rate) ? rate : DEFAULT_SETTINGS.rate,
    softDrop: isTime(softDrop) ? softDrop : DEFAULT_SETTINGS.softDrop,
    muted: muted === true,
    colourBlind: colourBlind === true,
    versusRules: versusRules === "srs" ? "srs" : "classic",
    keys: readKeys(asObject(keys)),
  };
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
function isTime(value) {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= LONGEST_MS;
}

/**
 * @param {unknown} value
 * @returns {value is string[]}
 */
function isKeyList(value) {
  return Array.isArray(value) && value.every((key) => typeof key === "string" && canBind(key));
}

/**
 * @param {Record<string, unknown>} saved
 * @returns {Keys} No key has two actions, and the player's choice of a key beats a default.
 */
function readKeys(saved) {
  const keys = { ...DEFAULT_KEYS };
  const taken = new Set();
  const chosen = BINDABLE.filter((action) => isKeyList(saved[action]));
  for (const action of new Set([...chosen, ...BINDABLE])) {
    const list = saved[action];
    const wanted = new Set(isKeyList(list) ? list : DEFAULT_KEYS[action]);
    keys[action] = [...wanted].filter((key) => !taken.has(key)).slice(0, KEYS_PER_ACTION);
    for (const key of keys[action]) taken.add(key);
  }
  return keys;
}

// Which key does what, and how a player changes that.

/** @typedef {"left" | "right" | "down" | "drop" | "cw" | "ccw" | "hold"} Move A key of the protocol. */
/** @typedef {Move | "pause" | "restart" | "mute" | "debug"} Bindable */
/** @typedef {Bindable | "confirm" | "back"} Action */

/**
 * `KeyboardEvent.code` values, which name positions whatever the layout.
 *
 * @typedef {Readonly<Record<Bindable, readonly string[]>>} Keys
 */

export const KEYS_PER_ACTION = 2;

/** @type {Readonly<Record<Bindable, string>>} */
export const ACTION_NAMES = {
  left: "Move left",
  right: "Move right",
  down: "Soft drop",
  drop: "Hard drop",
  cw: "Turn right",
  ccw: "Turn left",
  hold: "Hold",
  pause: "Pause",
  restart: "Restart",
  mute: "Mute",
  debug: "Debug info",
};

export const BINDABLE = /** @type {readonly Bindable[]} */ (Object.keys(ACTION_NAMES));

/** @type {Keys} */
export const DEFAULT_KEYS = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  down: ["ArrowDown", "KeyS"],
  drop: ["Space"],
  cw: ["ArrowUp", "KeyX"],
  ccw: ["KeyZ"],
  hold: ["KeyC", "Shift"],
  pause: ["KeyP"],
  restart: ["KeyR"],
  mute: ["KeyM"],
  debug: ["KeyI"],
};

/** @type {ReadonlyMap<string, Action>} */
const MENU_KEYS = new Map([
  ["Enter", "confirm"],
  ["NumpadEnter", "confirm"],
  ["Escape", "back"],
]);

/**
 * @param {string} code
 * @returns {string} The code, with the left and right of a modifier counted as one key.
 */
export function keyOf(code) {
  return code.replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, "$1");
}

/**
 * The menus keep their keys, so that no binding can lock a player out of the settings. Meta belongs
 * to the system, and macOS reports no release of a key while it is down.
 *
 * @param {string} key
 * @returns {boolean}
 */
export function canBind(key) {
  return /^\w{1,32}$/.test(key) && !MENU_KEYS.has(key) && key !== "Tab" && key !== "Meta";
}

/**
 * @param {Keys} keys
 * @param {string} key
 * @returns {Action | undefined}
 */
export function actionOf(keys, key) {
  return MENU_KEYS.get(key) ?? BINDABLE.find((action) => keys[action].includes(key));
}

/**
 * @param {Keys} keys
 * @param {Bindable} action
 * @param {number} slot
 * @param {string | null} key `null` empties the slot.
 * @returns {Keys} The bindings with the key in that slot, and taken from wherever else it was.
 */
export function rebind(keys, action, slot, key) {
  const changed = { ...keys };
  for (const other of BINDABLE) changed[other] = keys[other].filter((bound) => bound !== key);
  const slots = keys[action].map((bound) => (bound === key ? null : bound));
  slots[slot] = key;
  changed[action] = slots.flatMap((bound) => bound ?? []);
  return changed;
}

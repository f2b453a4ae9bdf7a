// Which key does what, and how a player changes that.

/** @typedef {"left" | "right" | "down" | "drop" | "cw" | "ccw" | "flip" | "hold"} Move */
/** @typedef {"undo" | "redo" | "hint"} PracticeKey */
/** @typedef {Move | "pause" | "restart" | "mute" | "debug" | "help" | PracticeKey} Bindable */
/** @typedef {Bindable | "confirm" | "back"} Action */

/**
 * `KeyboardEvent.code` values, which name positions whatever the layout. `Shift`, `Control`
 * and `Alt` stand for both sides.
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
  flip: "Half turn",
  hold: "Hold",
  pause: "Pause",
  restart: "Restart",
  mute: "Mute",
  debug: "Debug info",
  help: "Help",
  undo: "Undo in practice",
  redo: "Redo in practice",
  hint: "Hint in practice",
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
  flip: ["KeyV"],
  hold: ["KeyC", "Shift"],
  pause: ["KeyP"],
  restart: ["KeyR"],
  mute: ["KeyM"],
  debug: ["KeyI"],
  help: ["KeyH", "F1"],
  undo: ["KeyU", "Backspace"],
  redo: ["KeyY"],
  hint: ["KeyT"],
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
 * @param {string} key
 * @param {readonly string[]} taken
 * @returns {string | null} What is left of the key: `Shift` without `ShiftLeft` is `ShiftRight`.
 */
export function without(key, taken) {
  if (taken.includes(key) || taken.includes(keyOf(key))) return null;
  const free = [`${key}Left`, `${key}Right`].filter((side) => !taken.includes(side));
  return free.length === 2 ? key : (free[0] ?? null);
}

/**
 * The menus keep their keys, so that no binding can lock a player out of the settings. Meta belongs
 * to the system, and macOS reports no release of a key while it is down.
 *
 * @param {string} key
 * @returns {boolean}
 */
export function canBind(key) {
  return /^\w{1,32}$/.test(key) && !MENU_KEYS.has(key) && key !== "Tab" && keyOf(key) !== "Meta";
}

/**
 * @param {Keys} keys
 * @param {string} code
 * @returns {Action | undefined}
 */
export function actionOf(keys, code) {
  /** @param {string} key */
  const matches = (key) => key === code || key === keyOf(code);
  return MENU_KEYS.get(code) ?? BINDABLE.find((action) => keys[action].some(matches));
}

/**
 * @param {Keys} keys
 * @param {Bindable} action
 * @param {number} slot
 * @param {string | null} key `null` empties the slot.
 * @returns {Keys | null} The bindings with the key in that slot, and taken from wherever else it
 *   was. An action that loses its only key gets one in exchange; `null` if there is none to give.
 */
export function rebind(keys, action, slot, key) {
  const changed = { ...keys };
  const taken = key ? [key] : [];
  for (const other of BINDABLE) {
    changed[other] = keys[other].flatMap((bound) => without(bound, taken) ?? []);
  }
  const slots = keys[action].map((bound) => without(bound, taken));
  const robbed = BINDABLE.find(
    (other) => other !== action && keys[other].length > 0 && changed[other].length === 0,
  );
  if (robbed) {
    const from = slots[slot] ? slot : 0;
    const given = slots[from];
    if (!given) return null;
    changed[robbed] = [given];
    slots[from] = null;
  }
  slots[slot] = key;
  changed[action] = slots.flatMap((bound) => bound ?? []);
  return changed;
}

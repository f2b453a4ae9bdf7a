// Which key does what. The keyboard and the on-screen help both read this table.

/** @typedef {"left" | "right" | "down" | "drop" | "cw" | "ccw"} Move A key of the protocol. */
/** @typedef {Move | "pause" | "debug" | "confirm" | "back"} Action */

/**
 * @typedef {object} Binding
 * @property {Action} action
 * @property {string[]} codes `KeyboardEvent.code` values: positions, whatever the layout.
 * @property {string} [help] Its name in the list of keys, if it is listed.
 * @property {boolean} [repeats] Whether holding the key acts again.
 */

/** @type {readonly Binding[]} */
export const BINDINGS = [
  { action: "left", codes: ["ArrowLeft", "KeyA"], help: "Move left", repeats: true },
  { action: "right", codes: ["ArrowRight", "KeyD"], help: "Move right", repeats: true },
  { action: "down", codes: ["ArrowDown", "KeyS"], help: "Move down", repeats: true },
  { action: "drop", codes: ["Space"], help: "Drop" },
  { action: "cw", codes: ["ArrowUp", "KeyX"], help: "Turn right" },
  { action: "ccw", codes: ["KeyZ"], help: "Turn left" },
  { action: "pause", codes: ["KeyP"], help: "Pause" },
  { action: "debug", codes: ["KeyI"], help: "Debug info" },
  { action: "confirm", codes: ["Enter", "NumpadEnter"] },
  { action: "back", codes: ["Escape"] },
];

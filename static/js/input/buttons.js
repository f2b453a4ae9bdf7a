// Which gamepad button does what, and how a player changes that.

/** @import { Move, PracticeKey } from "./bindings.js" */

/** @typedef {Move | "pause" | "restart" | PracticeKey} ButtonAction */
/** @typedef {Readonly<Record<ButtonAction, readonly number[]>>} Buttons Indices into a pad's. */

/** The indices of the browser's standard layout. */
export const [A, B, X, Y, LB, RB, LT, RT, SELECT, START] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const [L3, R3] = [10, 11];
export const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];

const NAMES = "A B X Y LB RB LT RT Select Start L3 R3 ↑ ↓ ← →".split(" ");

/** @type {Buttons} */
export const DEFAULT_BUTTONS = {
  left: [LEFT],
  right: [RIGHT],
  down: [DOWN],
  drop: [UP],
  cw: [B, X],
  ccw: [A],
  flip: [],
  hold: [Y, LB, RB, LT, RT],
  pause: [START],
  restart: [],
  undo: [SELECT],
  redo: [R3],
  hint: [L3],
};

export const BUTTON_ACTIONS = /** @type {readonly ButtonAction[]} */ (Object.keys(DEFAULT_BUTTONS));

/**
 * @param {number} button
 * @returns {string}
 */
export function nameOfButton(button) {
  return NAMES[button] ?? `Button ${button}`;
}

/**
 * @param {Buttons} buttons
 * @param {number} button
 * @returns {ButtonAction | undefined}
 */
export function actionOfButton(buttons, button) {
  return BUTTON_ACTIONS.find((action) => buttons[action].includes(button));
}

/**
 * @param {Buttons} buttons
 * @param {ButtonAction} action
 * @param {number} button
 * @returns {Buttons | null} The action loses the button if it had it, and otherwise takes it from
 *   any other. One that loses its only button gets one in exchange; `null` if there is none to give.
 */
export function toggleButton(buttons, action, button) {
  const changed = { ...buttons };
  const owner = actionOfButton(buttons, button);
  if (owner) changed[owner] = buttons[owner].filter((each) => each !== button);
  if (owner === action) return changed;
  if (owner && changed[owner].length === 0) {
    if (buttons[action].length === 0) return null;
    changed[owner] = buttons[action].slice(0, 1);
    changed[action] = buttons[action].slice(1);
  }
  changed[action] = [...changed[action], button];
  return changed;
}

// Gamepads with the standard layout. Browsers send no events for buttons, so they are read each frame.

import { cardControls, moveFocus, pressFocused, stepFocused } from "../ui/focus.js";

/** @import { Action } from "./bindings.js" */
/** @import { Controls } from "./controls.js" */

const [A, B, X, Y, LB, RB, LT, RT, SELECT, START] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];
const STICK_THRESHOLD = 0.5;
/** Buttons that were meant for the game just lost must not dismiss its result. */
const SETTLE_MS = 500;

/** @type {ReadonlyMap<number, Action>} */
const IN_PLAY = new Map([
  [LEFT, "left"],
  [RIGHT, "right"],
  [DOWN, "down"],
  [UP, "drop"],
  [A, "ccw"],
  [B, "cw"],
  [X, "cw"],
  [Y, "hold"],
  [LB, "hold"],
  [RB, "hold"],
  [LT, "hold"],
  [RT, "hold"],
  [START, "pause"],
]);

/** @param {Controls} controls */
export function listenToGamepads(controls) {
  /** @type {Set<number>} */
  let held = new Set();
  let polling = false;
  let lastPlayed = -Infinity;

  /** @param {number} now */
  const poll = (now) => {
    const pads = navigator.getGamepads().flatMap((pad) => pad ?? []);
    const before = held;
    held = new Set(pads.flatMap(buttonsDown));
    for (const button of before) if (!held.has(button)) controls.release(`button ${button}`);
    const playing = cardControls() === null;
    if (playing) lastPlayed = now;
    for (const button of held) {
      if (before.has(button)) continue;
      const action = IN_PLAY.get(button);
      if (playing && action) controls.press(`button ${button}`, action);
      if (!playing && (button === START || now - lastPlayed > SETTLE_MS)) steer(controls, button);
    }
    polling = pads.length > 0;
    if (polling) requestAnimationFrame(poll);
  };

  addEventListener("gamepadconnected", () => {
    if (!polling) requestAnimationFrame(poll);
    polling = true;
  });
}

/**
 * @param {Gamepad} pad
 * @returns {number[]} The left stick counts as the cross, but for up: a slip must not drop the piece.
 */
function buttonsDown({ buttons, axes: [x = 0, y = 0] }) {
  const down = buttons.flatMap(({ pressed }, button) => (pressed ? button : []));
  if (Math.abs(x) > Math.max(STICK_THRESHOLD, y)) down.push(x < 0 ? LEFT : RIGHT);
  else if (y > STICK_THRESHOLD) down.push(DOWN);
  return down;
}

/**
 * @param {Controls} controls
 * @param {number} button Pressed while a card is shown.
 */
function steer(controls, button) {
  const dialog = document.querySelector("dialog");
  const step = button === UP || button === LEFT ? -1 : 1;
  if (button === UP || button === DOWN) moveFocus(step);
  else if (button === LEFT || button === RIGHT) stepFocused(step);
  else if (button === A && pressFocused()) return;
  else if (dialog?.open) {
    if (button === B || button === START) dialog.close();
  } else if (button === A || button === START) controls.press("gamepad", "confirm");
  else if (button === B || button === SELECT) controls.press("gamepad", "back");
}

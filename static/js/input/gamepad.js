// Gamepads. Browsers send no events for buttons, so they are read each frame.

import { actionOfButton, DOWN, LEFT, RIGHT, START } from "./buttons.js";

/** @import { Buttons } from "./buttons.js" */
/** @import { Controls } from "./controls.js" */

/**
 * @typedef {object} Menus
 * @property {() => boolean} areShown
 * @property {(button: number) => void} onButton Gets the presses while they are.
 */

/** @typedef {keyof typeof CROSS} Tilt */

/** The left stick has no up, since a slip must not drop the piece. */
const CROSS = { left: LEFT, right: RIGHT, down: DOWN };
const STICK_THRESHOLD = 0.5;
/** Buttons that were meant for the game just lost must not dismiss its result, so cards await a rest. */
const SETTLE_MS = 700;

/**
 * @param {Controls} controls
 * @param {() => Buttons} buttons
 * @param {Menus} menus
 */
export function listenToGamepads(controls, buttons, menus) {
  /** @type {Set<number | Tilt>} */
  let held = new Set();
  let polling = false;
  let lastPlayed = -Infinity;

  /** @param {number} now */
  const poll = (now) => {
    const pads = navigator.getGamepads().flatMap((pad) => pad ?? []);
    const before = held;
    held = new Set(pads.flatMap(inputsOf));
    for (const input of before) if (!held.has(input)) controls.release(`gamepad ${input}`);
    const playing = !menus.areShown();
    if (playing) lastPlayed = now;
    for (const input of held) {
      if (before.has(input)) continue;
      const isButton = typeof input === "number";
      const action = isButton ? actionOfButton(buttons(), input) : input;
      const settled = input === START || now - lastPlayed > SETTLE_MS;
      if (playing && action) controls.press(`gamepad ${input}`, action);
      if (!settled) lastPlayed = now;
      if (!playing && settled) menus.onButton(isButton ? input : CROSS[input]);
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
 * @returns {(number | Tilt)[]} The buttons that are down, and the way that the left stick leans.
 */
export function inputsOf({ mapping, buttons, axes: [x = 0, y = 0] }) {
  const down = buttons.flatMap(({ pressed }, button) => (pressed ? button : []));
  // In any other layout these axes may be pedals or triggers, which rest at one end.
  if (mapping !== "standard") return down;
  if (Math.abs(x) > Math.max(STICK_THRESHOLD, y)) return [...down, x < 0 ? "left" : "right"];
  return y > STICK_THRESHOLD ? [...down, "down"] : down;
}

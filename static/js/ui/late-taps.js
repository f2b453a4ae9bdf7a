// Thumbs go on tapping after a game has ended, and must not press what has appeared under them.

import { byId } from "./dom.js";

/** Longer than the gap between the taps of someone who is playing. */
const REST_MS = 800;
const REMEMBERED_TAPS = 10;
const NEAR_PIXELS = 40;

/**
 * A tap where the game was being played starts the wait again. One elsewhere does not, or a player
 * who keeps trying a button would never get through.
 *
 * @returns {() => void} Call it as a game ends. It does nothing unless fingers have played.
 */
export function guardLateTaps() {
  const { classList } = document.body;
  /** @type {PointerEvent[]} */
  let played = [];
  let timer = 0;

  const settle = () => {
    if (played.length === 0) return;
    classList.add("settling");
    clearTimeout(timer);
    timer = setTimeout(() => {
      classList.remove("settling");
      played = [];
    }, REST_MS);
  };

  /** @param {PointerEvent} tap */
  const remember = (tap) => {
    if (tap.pointerType !== "mouse") played = [tap, ...played].slice(0, REMEMBERED_TAPS);
  };

  // It must come before the pad's listener, since this very tap may end the game.
  byId("stage").addEventListener("pointerdown", remember, { capture: true });
  addEventListener("pointerdown", (tap) => {
    const isNear = played.some(({ x, y }) => Math.hypot(tap.x - x, tap.y - y) < NEAR_PIXELS);
    if (isNear && classList.contains("settling") && byId("stage").inert) settle();
  });
  return settle;
}

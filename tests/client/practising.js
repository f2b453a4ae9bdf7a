// The practice page's module, loaded for Node, and a practice that is played by words.

import { readFileSync } from "node:fs";
import { initSync } from "../../static/js/model/generated/practice.js";
import { DEFAULT_SETTINGS } from "../../static/js/saved/settings.js";
import { Practice } from "../../static/js/session/practice/practice.js";
import { readPosition, stepAt } from "../../static/js/session/practice/step.js";

const path = new URL("../../static/js/model/generated/practice_bg.wasm", import.meta.url);
initSync({ module: readFileSync(path) });

/** No key is held for long enough to repeat, however slow the machine. */
const TIMING = { ...DEFAULT_SETTINGS, delay: 1e9, softDrop: 1e9 };

export function practiceAt(query, onChange = () => {}) {
  const first = stepAt(readPosition(new URLSearchParams(query)), "opened");
  return new Practice(first, () => TIMING, onChange);
}

export function play(practice, moves) {
  for (const move of moves.split(" ")) {
    practice.press("key", move);
    practice.release("key");
  }
  return practice.step.position;
}

/** `roll(n)` is below n. */
export function dice(seed) {
  return (sides) => {
    seed = (seed * 48271) % 2147483647;
    return seed % sides;
  };
}

export function playAtRandom(practice, roll, pieces) {
  for (let piece = 0; piece < pieces && !practice.game.event; piece++) {
    const side = Array(roll(6)).fill(roll(2) ? "left" : "right");
    const turn = ["hold", "cw", "ccw", "flip", "down"][roll(5)];
    play(practice, [turn, ...side, "drop"].join(" "));
  }
}

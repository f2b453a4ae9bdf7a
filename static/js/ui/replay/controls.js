// The bar, the buttons and the keys that move through a replay.

import { formatTime } from "../../model/pace.js";
import { START } from "../../session/replay/moment.js";
import { byId, inputById, onClick, setText } from "../dom.js";

/** @import { Playback } from "../../session/replay/playback.js" */

/** @typedef {(playback: Playback) => void} Action */

const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const unit = /** @type {HTMLSelectElement} */ (byId("unit"));
const bar = inputById("bar");

/** @type {Record<string, Action>} By the name of the key, which a button gives as `aria-keyshortcuts`. */
const ACTIONS = {
  Space: (playback) => playback.toggle(),
  ArrowLeft: (playback) => playback.previousKey(),
  ArrowRight: (playback) => playback.nextKey(),
  "Shift+ArrowLeft": (playback) => playback.previousPiece(),
  "Shift+ArrowRight": (playback) => playback.nextPiece(),
  Home: (playback) => playback.stopAt(START),
  End: (playback) => playback.stopAt(playback.recording.end),
  I: () => inputById("debugging").click(),
  "-": (playback) => changeSpeed(playback, -1),
  "+": (playback) => changeSpeed(playback, 1),
  "=": (playback) => changeSpeed(playback, 1),
};

/**
 * @param {(action: Action) => boolean} act Does it and redraws. False if no replay is open.
 * @param {Record<string, Action>} more The keys that depend on the page's view.
 */
export function listenToControls(act, more) {
  const actions = { ...ACTIONS, ...more };
  onClick("button[aria-keyshortcuts]", (button) => {
    const action = actions[button.getAttribute("aria-keyshortcuts") ?? ""];
    if (action) act(action);
  });
  addEventListener("keydown", (event) => {
    const name = shortcutOf(event) ?? "";
    const action = (event.shiftKey && actions[`Shift+${name}`]) || actions[name];
    if (action && act(action)) event.preventDefault();
  });
  bar.addEventListener("input", () => act((playback) => playback.seek(bar.valueAsNumber)));
  bar.addEventListener("pointerdown", () => act((playback) => playback.stopAt(playback.moment)));
  speed.addEventListener("change", () => act((playback) => changeSpeed(playback, 0)));
  unit.addEventListener("change", () =>
    act((playback) => {
      playback.byKey = unit.value === "key";
    }),
  );
}

/** @param {Playback} playback */
export function showControls(playback) {
  const { moment, recording } = playback;
  const time = `${formatTime(moment.time, 3)} of ${formatTime(recording.end.time, 3)}`;
  const count = `Input ${moment.count.toLocaleString()} of ${recording.end.count.toLocaleString()}`;
  setText("time", time);
  setText("count", count);
  setText("play", playback.playing ? "Pause" : "Play");
  bar.max = String(playback.length);
  bar.value = String(playback.progress);
  bar.ariaValueText = `${time}. ${count}`;
  select(speed, String(playback.speed));
  select(unit, playback.byKey ? "key" : "time");
}

/**
 * @param {HTMLSelectElement} list Left alone if it can be, since it may be open.
 * @param {string} value
 */
export function select(list, value) {
  if (list.dataset.shown === value) return;
  list.dataset.shown = value;
  list.value = value;
}

/**
 * @param {Playback} playback
 * @param {number} steps
 */
function changeSpeed(playback, steps) {
  playback.speed = Number(speed.options[speed.selectedIndex + steps]?.value ?? playback.speed);
}

/**
 * @param {KeyboardEvent} event
 * @returns {string | null} `null` if the key is the browser's, or the focused control's. A list
 *   keeps Space, ↑ and ↓.
 */
function shortcutOf({ key, target, shiftKey, ctrlKey, altKey, metaKey, repeat }) {
  if (ctrlKey || altKey || metaKey) return null;
  if (key === " ") {
    const pressable =
      target instanceof Element &&
      target.matches(".button, .review-only button, [type=checkbox], select");
    return pressable || repeat ? null : "Space";
  }
  if (key.length === 1) return key.toUpperCase();
  return shiftKey ? `Shift+${key}` : key;
}

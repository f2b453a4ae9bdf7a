// Connects the keyboard, the fingers and the gamepads to the practice page.

import { Controls } from "../../input/controls.js";
import { listenToGamepads } from "../../input/gamepad.js";
import { listenToKeyboard } from "../../input/keyboard.js";
import { listenToStrokes } from "../../input/strokes.js";
import { listenToPad } from "../../input/touch.js";
import { clickWithSecondFinger } from "../../ui/clicks.js";
import { listenToCloseButtons, shownDialog } from "../../ui/dialogs.js";
import { byId, onClick } from "../../ui/dom.js";
import { isCardShown, steer } from "../../ui/focus.js";
import { mountPad } from "../../ui/pad.js";

/** @import { Command } from "../../input/controls.js" */
/** @import { Store } from "../../saved/store.js" */
/** @import { Practice } from "../../session/practice/practice.js" */

/**
 * @typedef {object} Page
 * @property {(command: Command) => void} obey
 * @property {(by: 1 | -1) => boolean} turnPage Whether there were pages to turn.
 * @property {(button: number) => boolean} takeButton Whether the settings wanted a gamepad's button.
 */

/**
 * @param {Practice} practice
 * @param {Store} store
 * @param {Page} page
 * @returns {() => void} Ends the strokes under way.
 */
export function listenToDevices(practice, store, page) {
  const controls = new Controls(practice, page.obey);
  const stage = byId("stage");
  listenToKeyboard(controls, () => store.settings.keys);
  listenToFixedKeys(page);
  listenToPad(controls, mountPad());
  listenToGamepads(controls, () => store.settings.buttons, {
    areShown: isCardShown,
    onButton: (button) => page.takeButton(button) || steer(button, page.obey),
  });
  addEventListener("blur", () => controls.releaseAll());
  clickWithSecondFinger();
  listenToCloseButtons();
  for (const command of /** @type {const} */ (["undo", "redo", "restart", "hint", "help"])) {
    onClick(`[data-command=${command}]`, () => page.obey(command));
  }
  // A button that kept the focus after a click would be pressed again by the next hard drop.
  addEventListener("click", ({ detail, target }) => {
    const isTool = target instanceof Element && target.closest("button, [type=range]");
    if (detail > 0 && isTool && !shownDialog()) stage.focus({ preventScroll: true });
  });
  return listenToStrokes(
    controls,
    { stage, board: byId("board") },
    () => practice.game.live?.drop ?? 0,
  );
}

/** @param {Page} page These give way to a key that the player has bound. */
function listenToFixedKeys({ obey, turnPage }) {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || shownDialog()) return;
    const key = event.key.toLowerCase();
    if (key === "escape") byId("stage").focus();
    if (event.target instanceof Element && event.target.matches("input, select")) return;
    if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
      event.preventDefault();
      obey(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (key === "pageup" || key === "pagedown") {
      if (turnPage(key === "pageup" ? -1 : 1)) event.preventDefault();
    }
  });
}

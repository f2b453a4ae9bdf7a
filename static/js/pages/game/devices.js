// Connects the keyboard, the fingers and the gamepads to the game page.

import { Controls } from "../../input/controls.js";
import { listenToGamepads } from "../../input/gamepad.js";
import { listenToKeyboard } from "../../input/keyboard.js";
import { listenToStrokes } from "../../input/strokes.js";
import { listenToPad } from "../../input/touch.js";
import { clickWithSecondFinger, guardDoubleClicks } from "../../ui/clicks.js";
import { listenToCloseButtons } from "../../ui/dialogs.js";
import { byId, onClick } from "../../ui/dom.js";
import { isCardShown, steer } from "../../ui/focus.js";
import { mountPad } from "../../ui/pad.js";

/** @import { Command } from "../../input/controls.js" */
/** @import { Store } from "../../saved/store.js" */
/** @import { Session } from "../../session/session.js" */

/**
 * @param {Session} session
 * @param {Store} store
 * @param {(command: Command) => void} obey
 * @param {(button: number) => boolean} takeButton Whether the settings wanted a gamepad's button.
 * @returns {{ controls: Controls, endStrokes: () => void }}
 */
export function listenToDevices(session, store, obey, takeButton) {
  const controls = new Controls(session.driver, obey);
  listenToKeyboard(controls, () => store.settings.keys);
  listenToPad(controls, mountPad());
  const endStrokes = listenToStrokes(
    controls,
    { stage: byId("stage"), board: byId("board") },
    () => session.snapshot.game.live?.drop ?? 0,
  );
  listenToGamepads(controls, () => store.settings.buttons, {
    areShown: isCardShown,
    onButton: (button) => takeButton(button) || steer(button, obey),
  });
  addEventListener("blur", () => controls.releaseAll());

  guardDoubleClicks();
  clickWithSecondFinger();
  listenToCloseButtons();
  onClick("#pause", () => obey("pause"));
  onClick("#mute", () => obey("mute"));
  onClick(".open-help", () => obey("help"));
  onClick(".confirm", () => obey("confirm"));
  return { controls, endStrokes };
}

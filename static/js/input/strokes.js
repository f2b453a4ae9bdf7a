// Fingers anywhere on the stage but its buttons, read as gestures.

import { COLUMNS } from "../model/state.js";
import { Gesture } from "./gesture.js";

/** @import { Move } from "./bindings.js" */
/** @import { Controls } from "./controls.js" */

/**
 * @param {Controls} controls
 * @param {{ stage: HTMLElement, board: HTMLElement }} places The board gives the size of a cell.
 * @param {() => number} room How many rows the piece can fall.
 * @returns {() => void} Ends the strokes under way, for when the piece that they steer has gone.
 */
export function listenToStrokes(controls, { stage, board }, room) {
  /** @type {Map<number, Gesture>} */
  const gestures = new Map();

  /** @param {PointerEvent} event */
  const touchOf = ({ clientX, clientY, timeStamp }) => {
    const cell = board.clientWidth / COLUMNS;
    return { x: clientX / cell, y: clientY / cell, time: timeStamp };
  };
  /**
   * @param {Gesture} gesture
   * @param {Move[]} moves
   */
  const play = (gesture, moves) => {
    for (const move of moves) {
      if (gesture.noteStep(move)) {
        controls.repeat(move);
      } else {
        controls.press("gesture", move);
        controls.release("gesture");
      }
    }
  };
  /** @param {Event} event */
  const isStroke = ({ target }) => target instanceof Element && !target.closest("button, .thumb");

  stage.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" || !isStroke(event)) return;
    gestures.set(event.pointerId, new Gesture(touchOf(event)));
  });
  // The browser would take a flick for a fling, and spend the next tap on stopping it.
  stage.addEventListener("touchstart", (event) => isStroke(event) && event.preventDefault(), {
    passive: false,
  });
  addEventListener("pointermove", (event) => {
    const gesture = gestures.get(event.pointerId);
    if (gesture) play(gesture, gesture.move(touchOf(event), room()));
  });
  addEventListener("pointerup", (event) => {
    const gesture = gestures.get(event.pointerId);
    if (gesture) play(gesture, gesture.end(touchOf(event), room()));
    gestures.delete(event.pointerId);
  });
  addEventListener("pointercancel", ({ pointerId }) => gestures.delete(pointerId));
  return () => gestures.clear();
}

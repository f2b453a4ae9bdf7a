// Fingers on the buttons of the pad, any number at once.

import { isMove } from "./controls.js";

/** @import { Controls } from "./controls.js" */

/**
 * A thumb may slide between left, down and right. The other buttons need a touch of their own, so
 * that a slip cannot drop the piece.
 *
 * @param {Controls} controls
 * @param {HTMLElement} pad
 */
export function listenToPad(controls, pad) {
  /** @type {Map<number, HTMLElement>} */
  const fingers = new Map();

  /** @param {PointerEvent} event */
  const lift = ({ pointerId }) => {
    fingers.get(pointerId)?.classList.remove("pressed");
    fingers.delete(pointerId);
    controls.release(`finger ${pointerId}`);
  };
  /**
   * @param {PointerEvent} event
   * @param {Element | null | undefined} button
   */
  const place = (event, button) => {
    if (!(button instanceof HTMLElement) || !isMove(button.dataset.move)) return;
    lift(event);
    fingers.set(event.pointerId, button);
    button.classList.add("pressed");
    controls.press(`finger ${event.pointerId}`, button.dataset.move);
  };
  /** @param {PointerEvent} event */
  const under = ({ clientX, clientY }) =>
    document.elementFromPoint(clientX, clientY)?.closest("[data-move]");

  pad.addEventListener("pointerdown", (event) => {
    if (event.target instanceof Element) place(event, event.target.closest("[data-move]"));
  });
  pad.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), under(event)];
    if (from !== to && from?.matches(".slides") && to?.matches(".slides")) place(event, to);
  });
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
  // Without this the tap that ends a game would go on to click the card that appears under it.
  pad.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
}

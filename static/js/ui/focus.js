// Works the controls of the card on top for a gamepad, which has no Tab key.

import { A, B, DOWN, LEFT, RIGHT, SELECT, START, UP } from "../input/buttons.js";
import { shownDialog } from "./dialogs.js";

export function isCardShown() {
  return topCard() !== null;
}

/**
 * The menus keep the standard buttons, so that no binding can lock a player out of the settings.
 *
 * @param {number} button
 * @param {(command: "confirm" | "back") => void} obey
 */
export function steer(button, obey) {
  const dialog = shownDialog();
  const step = button === UP || button === LEFT ? -1 : 1;
  if (button === UP || button === DOWN) moveFocus(step);
  else if (button === LEFT || button === RIGHT) stepFocused(step);
  else if (button === A && pressFocused()) return;
  else if (dialog) {
    if (button === B || button === START) dialog.close();
  } else if (button === A || button === START) obey("confirm");
  else if (button === B || button === SELECT) obey("back");
}

function topCard() {
  return shownDialog() ?? document.querySelector(".screen:not([hidden])");
}

/** @returns {HTMLElement[]} */
function cardControls() {
  return [...(topCard()?.querySelectorAll("a, button, input") ?? [])].flatMap((control) =>
    control instanceof HTMLElement && control.offsetParent ? control : [],
  );
}

/** @param {1 | -1} step */
function moveFocus(step) {
  const controls = cardControls();
  const from = controls.findIndex((control) => control.matches(":focus"));
  const to = from < 0 && step < 0 ? -1 : (from + step) % controls.length;
  // A browser that last saw a mouse would not show where the focus is.
  document.body.classList.add("steered");
  controls.at(to)?.focus();
}

/** @param {1 | -1} step Changes a focused number, and otherwise moves the focus. */
function stepFocused(step) {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && ["number", "range"].includes(field.type)) {
    field.stepUp(step);
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.dispatchEvent(new Event("change", { bubbles: true }));
  } else {
    moveFocus(step);
  }
}

/** @returns {boolean} Whether a control had the focus. */
function pressFocused() {
  const control = cardControls().find((candidate) => candidate.matches(":focus"));
  control?.click();
  return control !== undefined;
}

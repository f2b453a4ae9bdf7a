// Works the controls of the card on top for a gamepad, which has no Tab key.

/** @returns {HTMLElement[] | null} `null` when no card is shown. */
export function cardControls() {
  const card =
    document.querySelector("dialog[open]") ?? document.querySelector(".screen:not([hidden])");
  if (!card) return null;
  return [...card.querySelectorAll("a, button, input")].flatMap((control) =>
    control instanceof HTMLElement && control.offsetParent ? control : [],
  );
}

/** @param {1 | -1} step */
export function moveFocus(step) {
  const controls = cardControls() ?? [];
  const from = controls.findIndex((control) => control.matches(":focus"));
  const to = from < 0 && step < 0 ? -1 : (from + step) % controls.length;
  // A browser that last saw a mouse would not show where the focus is.
  document.body.classList.add("steered");
  controls.at(to)?.focus();
}

/** @param {1 | -1} step Changes a focused number, and otherwise moves the focus. */
export function stepFocused(step) {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && field.type === "number") {
    field.stepUp(step);
    field.dispatchEvent(new Event("change", { bubbles: true }));
  } else {
    moveFocus(step);
  }
}

/** @returns {boolean} Whether a control had the focus. */
export function pressFocused() {
  const control = cardControls()?.find((candidate) => candidate.matches(":focus"));
  control?.click();
  return control !== undefined;
}

// The part of the settings that rebinds a gamepad: choose an action, then press a button.

import { ACTION_NAMES } from "../input/bindings.js";
import { actionOfButton, BUTTON_ACTIONS, nameOfButton, toggleButton } from "../input/buttons.js";
import { byId, element, setText } from "./dom.js";

/** @import { ButtonAction, Buttons } from "../input/buttons.js" */

export class ButtonEditor {
  #buttons;
  #onChange;
  /** @type {Map<ButtonAction, HTMLElement>} */
  #slots = new Map();
  /** @type {ButtonAction | null} */
  #listening = null;

  /**
   * @param {() => Buttons} buttons
   * @param {(buttons: Buttons) => void} onChange
   */
  constructor(buttons, onChange) {
    this.#buttons = buttons;
    this.#onChange = onChange;
    for (const action of BUTTON_ACTIONS) {
      const name = element("span", ACTION_NAMES[action]);
      byId("button-editor").append(element("div", name, this.#addSlot(action)));
    }
    addEventListener("gamepadconnected", () => {
      byId("button-editor").hidden = false;
      byId("no-gamepad").hidden = true;
    });
  }

  show() {
    for (const [action, slot] of this.#slots) {
      const names = this.#buttons()[action].map(nameOfButton).join(" ");
      slot.textContent = action === this.#listening ? "Press…" : names || "none";
      slot.classList.toggle("unbound", !names);
      slot.classList.toggle("listening", action === this.#listening);
      slot.setAttribute("aria-label", `${ACTION_NAMES[action]}, gamepad: ${names || "none"}`);
    }
  }

  /**
   * @param {number} button
   * @returns {boolean} Whether an action was waiting for a button.
   */
  take(button) {
    const action = this.#listening;
    if (!action) return false;
    const before = this.#buttons();
    const after = toggleButton(before, action, button);
    if (after) this.#onChange(after);
    this.#listen(null, describe(before, after, action, button));
    return true;
  }

  /** @param {ButtonAction} action */
  #addSlot(action) {
    const slot = element("button");
    slot.setAttribute("type", "button");
    slot.addEventListener("click", () => {
      // Safari does not focus a button that is clicked.
      slot.focus();
      this.#listen(action, "Press a gamepad button to add it, or to remove it if it is there.");
    });
    slot.addEventListener("blur", () => this.#listening && this.#listen(null, ""));
    this.#slots.set(action, slot);
    return slot;
  }

  /**
   * @param {ButtonAction | null} action
   * @param {string} status
   */
  #listen(action, status) {
    this.#listening = action;
    setText("key-status", status);
    this.show();
  }
}

/**
 * @param {Buttons} before
 * @param {Buttons | null} after
 * @param {ButtonAction} action
 * @param {number} button
 */
function describe(before, after, action, button) {
  const owner = actionOfButton(before, button);
  const done = `${nameOfButton(button)} is now “${ACTION_NAMES[action]}”`;
  if (!owner) return `${done}.`;
  const other = `“${ACTION_NAMES[owner]}”`;
  if (owner === action) return `${nameOfButton(button)} is no longer ${other}.`;
  if (!after) return `That is the only button for ${other}. Give it another first.`;
  const given = after[owner].find((each) => before[action].includes(each));
  if (given === undefined) return `${done}, and no longer ${other}.`;
  return `${done}, and ${nameOfButton(given)} is ${other}.`;
}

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
    const owner = actionOfButton(this.#buttons(), button);
    this.#onChange(toggleButton(this.#buttons(), action, button));
    const gained = owner === action ? [] : [`now “${ACTION_NAMES[action]}”`];
    const lost = owner ? [`no longer “${ACTION_NAMES[owner]}”`] : [];
    this.#listen(null, `${nameOfButton(button)} is ${[...gained, ...lost].join(", and ")}.`);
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

// The part of the settings that rebinds keys: choose a slot, then press a key.

import {
  ACTION_NAMES,
  actionOf,
  BINDABLE,
  canBind,
  KEYS_PER_ACTION,
  rebind,
} from "../input/bindings.js";
import { byId, element, setText } from "./dom.js";
import { nameOf } from "./key-list.js";

/** @import { Bindable, Keys } from "../input/bindings.js" */

/** @typedef {{ action: Bindable, index: number, button: HTMLElement }} Slot */

export class KeyEditor {
  #keys;
  #onChange;
  /** @type {Slot[]} */
  #slots = [];
  /** @type {Slot | null} */
  #listening = null;
  /** The release of a Space that was just bound would press the slot's button again. */
  #justPressed = "";

  /**
   * @param {() => Keys} keys
   * @param {(keys: Keys) => void} onChange
   */
  constructor(keys, onChange) {
    this.#keys = keys;
    this.#onChange = onChange;
    for (const action of BINDABLE) {
      const buttons = Array.from({ length: KEYS_PER_ACTION }, (_, i) => this.#addSlot(action, i));
      byId("key-editor").append(element("div", element("span", ACTION_NAMES[action]), ...buttons));
    }
  }

  show() {
    for (const slot of this.#slots) {
      const { action, index, button } = slot;
      const key = this.#keys()[action][index];
      const name = key ? nameOf(key) : "none";
      button.textContent = slot === this.#listening ? "Press…" : name;
      button.classList.toggle("unbound", !key);
      button.classList.toggle("listening", slot === this.#listening);
      button.setAttribute("aria-label", `${ACTION_NAMES[action]}, key ${index + 1}: ${name}`);
    }
  }

  /**
   * @param {Bindable} action
   * @param {number} index
   */
  #addSlot(action, index) {
    const button = element("button");
    const slot = { action, index, button };
    button.setAttribute("type", "button");
    button.addEventListener("click", () => {
      // Safari does not focus a button that is clicked.
      button.focus();
      this.#listen(slot, "Press a key. Delete empties the slot, and Esc cancels.");
    });
    button.addEventListener("blur", () => this.#listening && this.#listen(null, ""));
    button.addEventListener("keydown", (event) => this.#take(event));
    button.addEventListener("keyup", (event) => {
      if (event.code === this.#justPressed) event.preventDefault();
      this.#justPressed = "";
    });
    this.#slots.push(slot);
    return button;
  }

  /**
   * @param {Slot | null} slot
   * @param {string} status
   */
  #listen(slot, status) {
    this.#listening = slot;
    setText("key-status", status);
    this.show();
  }

  /** @param {KeyboardEvent} event */
  #take(event) {
    const slot = this.#listening;
    const key = event.code;
    if (!slot || key === "Tab") return;
    event.preventDefault();
    if (event.repeat) return;
    this.#justPressed = event.code;
    if (key === "Escape") this.#listen(null, "");
    else if (key === "Delete") this.#bind(slot, null);
    else if (canBind(key)) this.#bind(slot, key);
    else this.#listen(slot, "That key is reserved. Press another.");
  }

  /**
   * @param {Slot} slot
   * @param {string | null} key
   */
  #bind({ action, index }, key) {
    const before = this.#keys();
    const owner = key && actionOf(before, key);
    const robbed = BINDABLE.find((other) => other === owner && other !== action);
    const after = rebind(before, action, index, key);
    if (after) this.#onChange(after);
    const done = key ? `${nameOf(key)} is now “${ACTION_NAMES[action]}”` : "The slot is empty";
    if (!robbed) return this.#listen(null, `${done}.`);

    const other = `“${ACTION_NAMES[robbed]}”`;
    const given = after?.[robbed].find((each) => before[action].includes(each));
    if (!after) this.#listen(null, `That is the only key for ${other}. Give it another first.`);
    else if (given) this.#listen(null, `${done}, and ${nameOf(given)} is ${other}.`);
    else this.#listen(null, `${done}, and no longer ${other}.`);
  }
}

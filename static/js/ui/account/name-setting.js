// The name's field in the settings.

import { faultOf } from "../model/name.js";
import { openDialog } from "./dialogs.js";
import { byId, inputById, setText } from "./dom.js";

/** @import { PlayerName } from "../saved/player-name.js" */

export class NameSetting {
  #field = inputById("set-name");
  #name;

  /**
   * @param {PlayerName} name
   * @param {() => void} onChange
   */
  constructor(name, onChange) {
    this.#name = name;
    const save = () => {
      const typed = this.#field.value.trim();
      if (typed === name.current || faultOf(typed)) return;
      name.choose(typed);
      onChange();
    };
    this.#field.addEventListener("input", () => this.#check());
    this.#field.addEventListener("change", save);
    // Esc closes the dialog with no `change` in some browsers.
    byId("settings").addEventListener("cancel", save);
    // Done, Esc, Back and a gamepad all end here. None may drop a name that could not be saved.
    byId("settings").addEventListener("close", () => {
      if (!faultOf(this.#field.value.trim())) return;
      openDialog("settings");
      this.#field.focus();
    });
  }

  reset() {
    this.#field.value = this.#name.current;
    this.#check();
  }

  #check() {
    const fault = faultOf(this.#field.value.trim());
    setText("set-name-fault", fault);
    this.#field.setAttribute("aria-invalid", String(fault !== ""));
  }
}

// The name's field in the settings.

import { faultOf } from "../../model/name.js";
import { identity } from "../../saved/identity.js";
import { openDialog, shownDialog } from "../dialogs.js";
import { byId, inputById, onClick, setText } from "../dom.js";
import { isCardShown } from "../focus.js";
import { giveName, PUBLIC_NOTE } from "./give-name.js";

/** @import { PlayerName } from "../../saved/player-name.js" */

export class NameSetting {
  #field = inputById("set-name");
  #name;
  /** The name that the field was last given. Anything else in it has been typed. */
  #shown = "";

  /** @param {PlayerName} name */
  constructor(name) {
    this.#name = name;
    this.#field.addEventListener("input", () => this.#complain(faultOf(this.#typed)));
    this.#field.addEventListener("change", () => this.#save());
    onClick("#set-claim", () => faultOf(this.#typed) || this.#give(this.#typed));
    // Esc closes the dialog with no `change` in some browsers.
    byId("settings").addEventListener("cancel", () => this.#save());
    // Done, Esc, Back and a gamepad all end here. None may drop a name that could not be saved.
    byId("settings").addEventListener("close", () => faultOf(this.#typed) && this.#return());
  }

  /** Follows a change of player, unless something is being typed. */
  show() {
    const { isRequired } = identity;
    byId("set-claim").hidden = identity.player !== null || !this.#name.keyless;
    this.#field.readOnly = isRequired;
    setText(
      "set-name-note",
      isRequired ? "Whoever runs this server gives the names." : PUBLIC_NOTE,
    );
    if (this.#typed === this.#shown && this.#shown !== this.#saved) this.reset();
  }

  reset() {
    this.#shown = this.#saved;
    this.#field.value = this.#shown;
    this.#complain("");
  }

  get #typed() {
    return this.#field.value.trim();
  }

  get #saved() {
    return identity.player?.name ?? this.#name.current;
  }

  #save() {
    if (this.#typed !== this.#shown && !faultOf(this.#typed)) this.#give(this.#typed);
  }

  /** @param {string} typed */
  async #give(typed) {
    const { fault } = typed ? await giveName(typed, this.#name) : this.#clear();
    if (this.#typed !== typed) return;
    this.reset();
    this.#complain(fault);
    if (fault && isCardShown()) this.#return();
  }

  #clear() {
    if (identity.player) return { fault: "To play without a name, sign out." };
    this.#name.choose("");
    return { fault: "" };
  }

  #return() {
    if (!shownDialog()) openDialog("settings");
    this.#field.focus();
  }

  /** @param {string} fault */
  #complain(fault) {
    setText("set-name-fault", fault);
    this.#field.setAttribute("aria-invalid", String(fault !== ""));
  }
}

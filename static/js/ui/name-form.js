// The end card's question: under what name should this game be ranked?

import { KeyboardRest } from "../input/rest.js";
import { faultOf } from "../model/name.js";
import { byId, inputById, onClick, setText } from "./dom.js";

export class NameForm {
  #form = byId("name-form");
  #field = inputById("name-field");
  #rest = new KeyboardRest();

  /** @param {{ onName: (name: string) => void, onSkip: () => void }} choices */
  constructor({ onName, onSkip }) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const name = this.#field.value.trim();
      const fault = faultOf(name);
      if (fault) this.complain(fault);
      else if (name) onName(name);
      else onSkip();
    });
    this.#form.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      // This press closes the form, and must not go on to close the card.
      event.stopPropagation();
      if (!event.isComposing) onSkip();
    });
    this.#field.addEventListener("input", () => this.complain(""));
    onClick("#name-skip", onSkip);
  }

  /** The field gets the focus only once the keys that were meant for the game have stopped. */
  offer() {
    this.#form.hidden = false;
    this.#rest.wait(() => {
      if (document.activeElement === byId("over")) this.#field.focus();
    });
  }

  open() {
    this.#form.hidden = false;
    this.#field.focus();
  }

  close() {
    if (this.#form.contains(document.activeElement)) byId("over").focus({ preventScroll: true });
    this.#rest.wait(null);
    this.#form.hidden = true;
    this.#field.value = "";
    this.complain("");
  }

  /** @param {string} fault */
  complain(fault) {
    setText("name-fault", fault);
    this.#field.setAttribute("aria-invalid", String(fault !== ""));
  }
}

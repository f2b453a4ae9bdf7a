// The end card's question: under what name should this game be ranked?

import { KeyboardRest } from "../input/rest.js";
import { faultOf } from "../model/name.js";
import { PUBLIC_NOTE } from "./account/give-name.js";
import { shownDialog } from "./dialogs.js";
import { byId, inputById, onClick, setText } from "./dom.js";

export class NameForm {
  #card = byId("over");
  #form = byId("name-form");
  #field = inputById("name-field");
  #rest = new KeyboardRest();
  #hasRested = false;

  /**
   * @param {object} choices
   * @param {(name: string) => Promise<boolean>} choices.onName Says whether the question is settled.
   * @param {() => void} choices.onSkip
   * @param {() => void} choices.onPageHide
   */
  constructor({ onName, onSkip, onPageHide }) {
    setText("name-note", PUBLIC_NOTE);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#findsFault()) return;
      if (this.typed) onName(this.typed);
      else onSkip();
    });
    this.#form.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      // This press closes the form, and must not go on to close the card.
      event.stopPropagation();
      if (!event.isComposing) onSkip();
    });
    this.#field.addEventListener("input", () => this.#findsFault());
    onClick("#name-skip", onSkip);

    /** @param {MouseEvent} event It waits for the claim, whose key a new page would never get. */
    const beforeLeaving = async (event) => {
      const control = event.target instanceof Element && event.target.closest("a, button");
      if (!(control instanceof HTMLElement) || this.#form.contains(control)) return;
      if (this.#form.hidden || this.#field.value.trim() === "") return;
      event.preventDefault();
      event.stopPropagation();
      if (this.#findsFault()) this.#field.focus();
      else if (await onName(this.typed)) control.click();
    };
    this.#card.addEventListener("click", beforeLeaving, { capture: true });
    addEventListener("pagehide", onPageHide);
    addEventListener("keydown", (event) => this.#takeLetter(event), { capture: true });
  }

  /** The name in the field, if that is on show and holds a sound one. */
  get typed() {
    const name = this.#field.value.trim();
    return this.#form.hidden || faultOf(name) ? "" : name;
  }

  /** Letters are for the field from now on, and are no shortcuts, even before it is on show. */
  listen() {
    if (this.#isListening) return;
    this.#form.toggleAttribute("data-takes-keys", true);
    this.#rest.wait(() => {
      this.#hasRested = true;
      this.#focusIfDue();
    });
  }

  offer() {
    this.listen();
    this.#form.hidden = false;
    this.#focusIfDue();
  }

  open() {
    this.offer();
    this.#field.focus();
  }

  close() {
    if (this.#form.contains(document.activeElement)) this.#card.focus({ preventScroll: true });
    this.#rest.wait(null);
    this.#hasRested = false;
    this.#form.toggleAttribute("data-takes-keys", false);
    this.#form.hidden = true;
    this.#field.value = "";
    this.complain("");
  }

  /** @param {string} fault */
  complain(fault) {
    setText("name-fault", fault);
    this.#field.setAttribute("aria-invalid", String(fault !== ""));
  }

  get #isListening() {
    return this.#form.hasAttribute("data-takes-keys");
  }

  #findsFault() {
    const fault = faultOf(this.#field.value.trim());
    this.complain(fault);
    return fault !== "";
  }

  /** The field gets the focus only once the keys that were meant for the game have stopped. */
  #focusIfDue() {
    const isDue = this.#hasRested || this.#field.value !== "";
    if (isDue && document.activeElement === this.#card) this.#field.focus();
  }

  /** @param {KeyboardEvent} event */
  #takeLetter(event) {
    const { key, repeat, ctrlKey, metaKey, target } = event;
    if (!this.#isListening || target === this.#field || repeat || ctrlKey || metaKey) return;
    if (shownDialog()) return;
    const hasBegun = this.#field.value !== "";
    const isLetter = key.length === 1 && (key !== " " || (hasBegun && this.#form.hidden));
    if (!isLetter || (!hasBegun && this.#rest.isForGame(event))) return;
    event.stopPropagation();
    event.preventDefault();
    this.#field.value += key;
    this.#field.focus();
  }
}

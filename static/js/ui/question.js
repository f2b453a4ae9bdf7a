// A guard for what cannot be undone: the first press only asks, and play goes on meanwhile.

import { setText } from "./dom.js";

const ASKING_MS = 4000;

export class Question {
  #words;
  #place;
  #button;
  #isAsking = false;
  #timer = 0;

  /**
   * @param {string} words
   * @param {HTMLElement} place Where the words go.
   * @param {HTMLElement} [button] It is marked while the question stands.
   */
  constructor(words, place, button) {
    this.#words = words;
    this.#place = place;
    this.#button = button;
  }

  /** @returns {boolean} Whether this is the second press. */
  press() {
    const isSecond = this.#isAsking;
    this.#ask(!isSecond);
    return isSecond;
  }

  reset() {
    this.#ask(false);
  }

  /** @param {boolean} isAsking */
  #ask(isAsking) {
    this.#isAsking = isAsking;
    this.#button?.classList.toggle("asking", isAsking);
    setText(this.#place, isAsking ? this.#words : "");
    clearTimeout(this.#timer);
    if (isAsking) this.#timer = setTimeout(() => this.reset(), ASKING_MS);
  }
}

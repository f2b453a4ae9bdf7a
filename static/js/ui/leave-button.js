// The way out of a party, or of a game that cannot pause. It asks twice, and play goes on meanwhile.

import { byId, setText } from "./dom.js";

const ASKING_MS = 4000;

export class LeaveButton {
  #button;
  #question;
  #words;
  #onLeave;
  #hasStake;
  #asking = false;
  #timer = 0;

  /**
   * @param {string} id The question goes into the element with `-question` after this id.
   * @param {string} what
   * @param {() => void} onLeave
   * @param {() => boolean} [hasStake] Without one, it does not ask.
   */
  constructor(id, what, onLeave, hasStake = () => true) {
    this.#button = byId(id);
    this.#question = byId(`${id}-question`);
    this.#words = `Press again to leave the ${what}`;
    this.#onLeave = onLeave;
    this.#hasStake = hasStake;
    this.#button.addEventListener("click", () => this.press());
  }

  press() {
    const leaves = this.#asking || !this.#hasStake();
    this.#ask(!leaves);
    if (leaves) this.#onLeave();
  }

  reset() {
    this.#ask(false);
  }

  /** @param {boolean} asking */
  #ask(asking) {
    this.#asking = asking;
    this.#button.classList.toggle("asking", asking);
    setText(this.#question, asking ? this.#words : "");
    clearTimeout(this.#timer);
    if (asking) this.#timer = setTimeout(() => this.reset(), ASKING_MS);
  }
}

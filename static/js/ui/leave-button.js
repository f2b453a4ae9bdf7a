// The way out of a party, or of a game that cannot pause. It asks twice.

import { byId } from "./dom.js";
import { Question } from "./question.js";

export class LeaveButton {
  #question;
  #onLeave;
  #hasStake;

  /**
   * @param {string} id The question goes into the element with `-question` after this id.
   * @param {string} what
   * @param {() => void} onLeave
   * @param {() => boolean} [hasStake] Without one, it does not ask.
   */
  constructor(id, what, onLeave, hasStake = () => true) {
    const button = byId(id);
    this.#question = new Question(
      `Press again to leave the ${what}`,
      byId(`${id}-question`),
      button,
    );
    this.#onLeave = onLeave;
    this.#hasStake = hasStake;
    button.addEventListener("click", () => this.press());
  }

  press() {
    if (this.#hasStake() && !this.#question.press()) return;
    this.reset();
    this.#onLeave();
  }

  reset() {
    this.#question.reset();
  }
}

// The way out of a game that cannot pause. It asks twice, and play goes on meanwhile.

import { byId, onClick, setText } from "./dom.js";

const ASKING_MS = 4000;

export class LeaveButton {
  #onLeave;
  #asking = false;
  #timer = 0;

  /** @param {() => void} onLeave */
  constructor(onLeave) {
    this.#onLeave = onLeave;
    onClick("#leave", () => this.press());
  }

  press() {
    if (this.#asking) this.#onLeave();
    else this.#ask(true);
  }

  reset() {
    this.#ask(false);
  }

  /** @param {boolean} asking */
  #ask(asking) {
    this.#asking = asking;
    byId("leave").classList.toggle("asking", asking);
    setText("leave-question", asking ? "Press again to leave the game" : "");
    clearTimeout(this.#timer);
    if (asking) this.#timer = setTimeout(() => this.reset(), ASKING_MS);
  }
}

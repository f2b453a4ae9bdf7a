// Runs the handling, and through it the game, on the page's real clock.

import { Handling } from "../input/handling.js";

/** @import { Move } from "../input/bindings.js" */
/** @import { Timing } from "../input/handling.js" */

export class Driver {
  #timer = 0;

  /** @param {() => Timing} timing */
  constructor(timing) {
    this.handling = new Handling(timing);
  }

  /**
   * Brings the game up to the present, and then does something to it.
   *
   * @param {(now: number) => void} [action]
   */
  run(action) {
    const now = Math.floor(performance.now());
    this.handling.catchUp(now);
    action?.(now);
    this.handling.settle(now);
    clearTimeout(this.#timer);
    const { due } = this.handling;
    if (due < Infinity) this.#timer = setTimeout(() => this.run(), due - now);
  }

  /**
   * @param {string} source
   * @param {Move} move
   */
  press(source, move) {
    this.run((now) => this.handling.press(source, move, now));
  }

  /** @param {string} source */
  release(source) {
    this.run((now) => this.handling.release(source, now));
  }

  /** @param {Move} move */
  repeat(move) {
    this.run(() => this.handling.repeat(move));
  }

  releaseAll() {
    this.run(() => this.handling.releaseAll());
  }
}

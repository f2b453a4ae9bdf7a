// Auto-repeat of left and right.

import { COLUMNS } from "../model/state.js";
import { Repeat } from "./repeat.js";

/** @import { Timing } from "./handling.js" */

/** @typedef {"left" | "right"} Direction */

/** Enough for any piece from anywhere; the server ignores the rest. */
const TO_THE_WALL = COLUMNS - 1;

export class Shift {
  /** @type {Direction[]} In order of pressing; only the last one acts. */
  #held = [];
  /** @type {Repeat | null} */
  #repeat = null;

  get due() {
    return this.#repeat?.due ?? Infinity;
  }

  /** @returns {Direction | undefined} The side against which a rate of 0 is holding the piece. */
  get pinned() {
    return this.#repeat?.charged ? this.#held.at(-1) : undefined;
  }

  /**
   * @param {Direction} direction
   * @param {number} now
   * @param {Timing} timing
   * @returns {Direction[]}
   */
  press(direction, now, { delay, rate }) {
    this.#held = [...this.#held.filter((held) => held !== direction), direction];
    this.#repeat = new Repeat(now + delay, rate);
    return [direction];
  }

  /**
   * The other direction, if it is held, resumes after the delay. Resuming at once would undo the
   * tap with which a player steps back from a wall.
   *
   * @param {Direction} direction
   * @param {number} now
   * @param {Timing} timing
   */
  release(direction, now, { delay, rate }) {
    const acting = this.#held.at(-1) === direction;
    this.#held = this.#held.filter((held) => held !== direction);
    if (acting) this.#repeat = this.#held.length > 0 ? new Repeat(now + delay, rate) : null;
  }

  /**
   * @param {number} now
   * @returns {Direction[]}
   */
  tick(now) {
    return this.#steps(this.#repeat?.take(now) ?? 0);
  }

  /** @returns {Direction[]} What takes a pinned piece to the wall again. */
  pin() {
    return this.#steps(this.pinned ? TO_THE_WALL : 0);
  }

  /** @param {number} count */
  #steps(count) {
    const direction = this.#held.at(-1);
    return direction ? Array(Math.min(count, TO_THE_WALL)).fill(direction) : [];
  }
}

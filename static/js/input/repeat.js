// The schedule of one held key. Times are in milliseconds, and always come from the caller.

/** Timers fire late, so a little catching up keeps the rate true; a stalled page makes up no more. */
const CATCH_UP_MS = 50;

export class Repeat {
  #due;
  #interval;
  #charged = false;

  /**
   * @param {number} first When the first repeat is due.
   * @param {number} interval 0 means without limit from then on.
   */
  constructor(first, interval) {
    this.#due = first;
    this.#interval = interval;
  }

  /** @returns {number} When `take` next has something new; never, once it is without limit. */
  get due() {
    return this.#charged ? Infinity : this.#due;
  }

  /** @returns {boolean} Whether it has begun to repeat without limit. */
  get charged() {
    return this.#charged;
  }

  /**
   * @param {number} now
   * @returns {number} How many repeats have come due since the last call; may be `Infinity`.
   */
  take(now) {
    if (now < this.due) return 0;
    if (this.#interval === 0) {
      this.#charged = true;
      return Infinity;
    }
    const from = now - this.#due > CATCH_UP_MS ? now : this.#due;
    const count = 1 + Math.floor((now - from) / this.#interval);
    this.#due = from + count * this.#interval;
    return count;
  }
}

// The schedule of one held key. Times are in milliseconds, and always come from the caller.

export class Repeat {
  /** `-Infinity` while a step is owed: it came due, and the piece had no room for it. */
  #next;
  #interval;

  /**
   * @param {number} first When the first repeat is due.
   * @param {number} interval 0 means without limit from then on.
   */
  constructor(first, interval) {
    this.#next = first;
    this.#interval = interval;
  }

  /** @returns {number} When time alone next makes a step due. */
  get due() {
    return this.isOwed ? Infinity : this.#next;
  }

  get isOwed() {
    return this.#next === -Infinity;
  }

  get isInstant() {
    return this.#interval === 0;
  }

  /**
   * @param {number} now
   * @returns {boolean} Whether a step is due. It stays so until it is taken.
   */
  isDue(now) {
    if (now >= this.#next) this.#next = -Infinity;
    return this.isOwed;
  }

  /** @param {number} now */
  take(now) {
    if (!this.isInstant) this.#next = now + this.#interval;
  }

  /** @param {number} time */
  waitUntil(time) {
    this.#next = Math.max(this.#next, time);
  }
}

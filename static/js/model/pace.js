// How long a game has been played, and how fast. Times come from the caller, in milliseconds.

export class Pace {
  #banked = 0;
  /** @type {number | null} */
  #since = null;
  #pieces = 0;

  /**
   * @param {boolean} running
   * @param {number} now
   */
  run(running, now) {
    this.#banked = this.elapsed(now);
    this.#since = running ? now : null;
  }

  /** @param {number} ms The server's own measure of a finished game, which replaces the page's. */
  finish(ms) {
    this.#banked = ms;
    this.#since = null;
  }

  /**
   * Takes the figures of a game that is played in the page.
   *
   * @param {{ ms: number, pieces: number }} played
   */
  set({ ms, pieces }) {
    this.finish(ms);
    this.#pieces = pieces;
  }

  get pieces() {
    return this.#pieces;
  }

  countPiece() {
    this.#pieces += 1;
  }

  /** @param {number} now */
  elapsed(now) {
    return this.#banked + (this.#since === null ? 0 : now - this.#since);
  }

  /** @param {number} now */
  piecesPerSecond(now) {
    const ms = this.elapsed(now);
    return ms > 0 ? (1000 * this.#pieces) / ms : 0;
  }
}

/**
 * @param {number} ms
 * @param {number} decimals Of a second, 0 to 3.
 * @returns {string} Such as `1:05.3`.
 */
export function formatTime(ms, decimals) {
  const whole = Math.floor(ms);
  const seconds = String(Math.floor(whole / 1000) % 60).padStart(2, "0");
  const thousandths = String(whole % 1000).padStart(3, "0");
  const fraction = decimals > 0 ? `.${thousandths.slice(0, decimals)}` : "";
  return `${Math.floor(whole / 60_000)}:${seconds}${fraction}`;
}

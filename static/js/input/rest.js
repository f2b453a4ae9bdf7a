// Tells when a player's hands have left the keyboard.

const REST_MS = 600;

export class KeyboardRest {
  /** @type {Set<string>} */
  #down = new Set();
  #wasUsed = false;
  /** @type {(() => void) | null} */
  #onRest = null;
  #timer = 0;

  constructor() {
    addEventListener("keydown", ({ code }) => {
      this.#wasUsed = true;
      this.#down.add(code);
      this.#restart();
    });
    addEventListener("keyup", ({ code }) => {
      this.#down.delete(code);
      this.#restart();
    });
    addEventListener("blur", () => this.#down.clear());
  }

  /**
   * @param {(() => void) | null} onRest Replaces the one before. It is never called for a player
   *   who has not used the keyboard.
   */
  wait(onRest) {
    this.#onRest = onRest;
    this.#restart();
  }

  #restart() {
    clearTimeout(this.#timer);
    const onRest = this.#onRest;
    if (!onRest || !this.#wasUsed || this.#down.size > 0) return;
    this.#timer = setTimeout(() => {
      this.#onRest = null;
      onRest();
    }, REST_MS);
  }
}

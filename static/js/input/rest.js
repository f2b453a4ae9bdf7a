// Tells the keys that were still meant for a game, just after its end, from those that follow.

/** A player sees the end and stops within this, and nobody starts to type sooner. */
const REST_MS = 350;

export class KeyboardRest {
  /** @type {Set<string>} */
  #down = new Set();
  /** @type {Set<string>} Every key that was pressed before the wait. */
  #played = new Set();
  /** @type {(() => void) | null} */
  #onRest = null;
  #timer = 0;

  constructor() {
    addEventListener("keydown", ({ code }) => {
      if (!this.#onRest) this.#played.add(code);
      this.#down.add(code);
      this.#restart();
    });
    addEventListener("keyup", ({ code }) => {
      this.#down.delete(code);
      this.#restart();
    });
    addEventListener("blur", () => {
      this.#down.clear();
      this.#restart();
    });
  }

  /**
   * @param {(() => void) | null} onRest Replaces the one before. It is never called for a player
   *   who has not used the keyboard.
   */
  wait(onRest) {
    this.#onRest = onRest;
    this.#restart();
  }

  /** @param {KeyboardEvent} event */
  isForGame({ code }) {
    return this.#onRest !== null && this.#played.has(code);
  }

  #restart() {
    clearTimeout(this.#timer);
    const onRest = this.#onRest;
    if (!onRest || this.#played.size === 0 || this.#down.size > 0) return;
    this.#timer = setTimeout(() => {
      this.#onRest = null;
      onRest();
    }, REST_MS);
  }
}

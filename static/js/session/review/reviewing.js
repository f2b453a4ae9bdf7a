// The reviews of one file's games. It asks for one batch at a time, so it can change course at once.

import { whyNoAnswer } from "./expert.js";
import { Findings } from "./findings.js";

/** @import { Asker } from "./expert.js" */

export class Reviewing {
  /** @type {string | null} Why the work has stopped. */
  failure = null;
  /** @type {Map<number, Findings>} By the game's place in the file. */
  #found = new Map();
  /** @type {number[]} */
  #wanted = [];
  #isWorking = false;
  #file;
  #expert;
  #onChange;

  /**
   * @param {string} file
   * @param {Asker} expert
   * @param {() => void} onChange
   */
  constructor(file, expert, onChange) {
    this.#file = file;
    this.#expert = expert;
    this.#onChange = onChange;
  }

  /** @param {number} index */
  of(index) {
    return this.#found.get(index) ?? null;
  }

  /** @param {number[]} indexes In the order in which to judge them. With none, the work rests. */
  want(indexes) {
    this.#wanted = indexes;
    if (!this.#isWorking && this.failure === null) this.#work();
  }

  get #next() {
    return this.#wanted.find((index) => !this.of(index)?.isDone);
  }

  async #work() {
    this.#isWorking = true;
    while (this.#next !== undefined && this.failure === null) {
      try {
        await this.#advance(this.#next);
      } catch (error) {
        this.failure = whyNoAnswer(error);
      }
      this.#onChange();
    }
    this.#isWorking = false;
  }

  /** @param {number} index */
  async #advance(index) {
    const findings = this.of(index);
    if (findings) {
      // Batches start small, so that even a short game shows its first results early.
      findings.add(await this.#expert.ask("judgeMore", index, Math.max(1, findings.judged)));
      return;
    }
    for (const [other, { isDone }] of this.#found) {
      if (isDone || this.#wanted.includes(other)) continue;
      this.#found.delete(other);
      await this.#expert.ask("close", other);
    }
    this.#found.set(index, new Findings(await this.#expert.ask("open", this.#file, index)));
  }
}

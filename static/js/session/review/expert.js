// The review module as a page asks it. It runs in a worker, which starts at the first question.

/** @typedef {typeof import("./answers.js")} Answers */
/** @typedef {Pick<Expert, "ask">} Asker */

/** Its message is the reason, as it follows a colon. */
export class NoAnswer extends Error {}

export class Expert {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{ resolve: (answer: never) => void, reject: (error: NoAnswer) => void }[]} */
  #waiting = [];

  /**
   * @template {keyof Answers} Name
   * @param {Name} name
   * @param {Parameters<Answers[Name]>} details
   * @returns {Promise<ReturnType<Answers[Name]>>} After a failure to load, it tries again.
   * @throws {NoAnswer}
   */
  ask(name, ...details) {
    this.#worker ??= this.#start();
    this.#worker.postMessage([name, details]);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Questions that are still open are never answered. */
  close() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting = [];
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data: { answer, refusal, isLost } }) => {
      if (worker !== this.#worker) return;
      if (isLost) this.#fail();
      else if (refusal === undefined) this.#waiting.shift()?.resolve(/** @type {never} */ (answer));
      else this.#waiting.shift()?.reject(new NoAnswer(refusal));
    });
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.#fail();
    });
    return worker;
  }

  #fail() {
    const failure = new NoAnswer("the expert did not load. Check that you are online");
    for (const { reject } of this.#waiting) reject(failure);
    this.close();
  }
}

/**
 * @param {unknown} error What an `ask` threw. Any other error is thrown on.
 * @returns {string}
 */
export function whyNoAnswer(error) {
  if (error instanceof NoAnswer) return error.message;
  throw error;
}

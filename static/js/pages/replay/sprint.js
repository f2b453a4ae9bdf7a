// Keeps a sprint's part of the review up to date, and finds the best that it is compared with.

import { modeOf } from "../../model/mode.js";
import { fetchResult } from "../../net/api.js";
import { fetchBestSprint } from "../../net/best-sprint.js";
import { showSprint } from "../../ui/review/sprint.js";

/** @import { Store } from "../../saved/store.js" */
/** @import { Asker } from "../../session/review/expert.js" */
/** @import { Findings } from "../../session/review/findings.js" */
/** @import { Best } from "../../ui/review/sprint.js" */

export class SprintPart {
  /** @type {Findings | null} */
  #shown = null;
  #store;
  #expert;
  #onChoose;

  /**
   * @param {Store} store
   * @param {Asker} expert
   * @param {(piece: number) => void} onChoose
   */
  constructor(store, expert, onChoose) {
    this.#store = store;
    this.#expert = expert;
    this.#onChoose = onChoose;
  }

  /**
   * @param {Findings | null} findings
   * @param {string} setup
   * @param {string | null} id Only if the server has the game.
   */
  async show(findings, setup, id) {
    if (findings === this.#shown) return;
    this.#shown = findings;
    const { goal, kind } = modeOf(new URLSearchParams(setup));
    if (!findings || goal?.parameter !== "goal") return showSprint(null, this.#onChoose);
    /** @param {Best | null} best */
    const compare = (best) =>
      showSprint({ locks: findings.locks, goal: goal.amount, best }, this.#onChoose);
    const saved = this.#store.best(kind);
    compare(saved === null ? null : { ms: saved });
    const best = id && (await this.#bestBeside(id));
    if (best && findings === this.#shown) compare(best);
  }

  /**
   * @param {string} id
   * @returns {Promise<Best | null>}
   */
  async #bestBeside(id) {
    const { value: result } = await fetchResult(id);
    const best = result && (await fetchBestSprint(result));
    const locks = best && (await this.#expert.ask("outline", best.file).catch(() => null));
    return locks && { ms: best.ms, replay: { name: result.name ?? "", locks } };
  }
}

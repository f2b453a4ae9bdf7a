// Keeps the result of the game being played, however that game comes to stop.

import { resultOf } from "../model/mode.js";

/** @import { Mode } from "../model/mode.js" */
/** @import { Pace } from "../model/pace.js" */
/** @import { GameState } from "../model/state.js" */
/** @import { Store } from "./store.js" */

/** @typedef {{ best: number | null, isNew: boolean }} Standing */

export class Bests {
  #store;
  /** @type {Mode | null} Of the last game that set a best. Each game has a `Mode` of its own. */
  #recordHolder = null;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /**
   * A result counts at any point of a game, unless its contest needs a finish.
   *
   * @param {{ mode: Mode, game: Readonly<GameState>, pace?: Pace, wasPaused?: boolean }} played
   * @returns {Standing} `isNew` stays true for a game that set the best at an earlier call.
   */
  keep({ mode, game, pace, wasPaused = false }) {
    const { contest } = mode;
    if (!contest || !game.extras) return { best: null, isNew: false };
    const counts =
      (contest.allowsPause || !wasPaused) && (!contest.needsFinish || game.event === "finished");
    // A survival game that is left is never told its time.
    const ms = game.ms ?? Math.floor(pace?.elapsed(performance.now()) ?? 0);
    const result = counts ? resultOf(contest, { score: game.score, ms }) : null;
    if (result !== null && this.#store.record(contest, result)) this.#recordHolder = mode;
    const best = this.#store.best(contest);
    return { best, isNew: this.#recordHolder === mode && best === result };
  }
}

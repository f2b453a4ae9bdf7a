// What is known so far about one game.

import { countWhile } from "../replay/moment.js";

/** @import { Puzzle } from "../../model/review/puzzles.js" */
/** @import { Lock, Slip, Summary } from "../../model/review/verdict.js" */
/** @import { Recording } from "../replay/recording.js" */
/** @import { Batch } from "./answers.js" */

export class Findings {
  judged = 0;
  isDone = false;
  /** @type {Summary | null} */
  summary = null;
  /** @type {Slip[]} In the game's order. */
  slips = [];
  /** @type {Slip[]} Those that are worse than an inaccuracy. */
  mistakes = [];

  /** @param {Lock[]} locks */
  constructor(locks) {
    this.locks = locks;
    this.sent = locks.reduce((sum, { sent }) => sum + sent, 0);
  }

  /** @param {Batch} batch */
  add({ judged, slips, summary, isDone }) {
    this.judged += judged;
    this.isDone = isDone;
    this.summary = summary;
    this.slips.push(...slips);
    this.mistakes.push(...slips.filter(({ grade }) => grade !== "inaccuracy"));
  }

  /** @param {number} piece */
  slipOf(piece) {
    const slip = this.slips[countWhile(this.slips, (slip) => slip.piece < piece)];
    return slip?.piece === piece ? slip : null;
  }

  /** The worst first. */
  get worst() {
    return this.summary?.worst.flatMap((piece) => this.slipOf(piece) ?? []) ?? [];
  }

  /**
   * @param {Recording} recording
   * @returns {Puzzle[]}
   */
  puzzles(recording) {
    return this.worst.map(({ piece, t, sight, played, reason }) => {
      const unseen = recording.comingAt(recording.entryOf(piece), sight.tiles.length).slice(-1);
      return { t, sight, unseen, played, reason };
    });
  }
}

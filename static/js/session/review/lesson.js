// One slip on the board: first both placements, and then the expert's line, a piece at a time.

import { cellsOfBoard } from "../../model/picture.js";
import { LETTERS } from "../../model/position.js";
import { rowsIn } from "../../model/review/verdict.js";

/** @import { Scene } from "../../draw/placements.js" */
/** @import { Advice, Slip } from "../../model/review/verdict.js" */
/** @import { GameState } from "../../model/state.js" */

export class Lesson {
  /** @type {Advice[] | null} `null` until it has been asked for. */
  line = null;
  /** Of the line, from 1. At 0 the two placements are compared. */
  step = 0;
  #entered;

  /**
   * @param {Slip} slip
   * @param {Readonly<GameState>} entered The game when its piece entered.
   */
  constructor(slip, entered) {
    this.slip = slip;
    this.#entered = entered;
  }

  get advice() {
    return this.line?.[this.step - 1];
  }

  /** @param {1 | -1} by Past either end of the line comes the comparison again. */
  turn(by) {
    const count = (this.line?.length ?? 0) + 1;
    this.step = (this.step + by + count) % count;
  }

  /** @returns {Scene} */
  get scene() {
    const { sight, played, best } = this.slip;
    const { advice } = this;
    const game = { ...this.#entered, ...cellsOfBoard(rowsIn(advice ?? sight)) };
    // A ghost would be a third placement.
    const live = game.live && { ...game.live, drop: 0 };
    if (!advice) return { game: { ...game, live }, wrong: played, right: best };
    return { game: { ...game, ...this.#piecesLeft(), live: null }, right: advice.cells };
  }

  /** What is held and previewed while this step's piece is placed. */
  #piecesLeft() {
    const { sight } = this.slip;
    const queue = [...sight.tiles].map((letter) => LETTERS.indexOf(letter));
    let hold = sight.hold ? LETTERS.indexOf(sight.hold) : 0;
    for (const { holds } of this.line?.slice(0, this.step) ?? []) {
      const live = queue.shift() ?? 0;
      if (holds && !hold) queue.shift();
      if (holds) hold = live;
    }
    return { queue, hold, next: queue[0] ?? null };
  }
}

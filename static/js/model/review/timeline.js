// A game thinned out for its graph, which then costs the same to draw however long the game is.

/** @import { Grade, Lock, Slip } from "./verdict.js" */

/** @typedef {{ at: number, height: number, sent: number, received: number }} Column */
/** @typedef {{ at: number, height: number, piece: number, grade: Grade, loss: number }} Mark */

const COLUMNS = 200;
const MARKS = 80;

export class Timeline {
  /** @type {Column[]} Each has the greatest height of its locks, and the sums of their rows. */
  columns;
  /** @type {Map<number, Mark>} The worst slip of each stretch of the game. */
  #marks = new Map();
  #marked = 0;
  #locks;
  #placeOf;

  /**
   * @param {Lock[]} locks
   * @param {(piece: number) => number} placeOf How far through the game it locked, from 0 to 1.
   */
  constructor(locks, placeOf) {
    this.#locks = locks;
    this.#placeOf = placeOf;
    /** @type {Map<number, Column>} */
    const columns = new Map();
    for (const [index, { height, sent, received }] of locks.entries()) {
      const at = placeOf(index + 1);
      const key = Math.floor(at * COLUMNS);
      const earlier = columns.get(key) ?? { height: 0, sent: 0, received: 0 };
      columns.set(key, {
        at,
        height: Math.max(height, earlier.height),
        sent: sent + earlier.sent,
        received: received + earlier.received,
      });
    }
    this.columns = [...columns.values()];
  }

  get marks() {
    return [...this.#marks.values()];
  }

  /**
   * @param {Slip[]} slips All that have been found so far.
   * @returns {boolean} Whether any were new.
   */
  mark(slips) {
    const fresh = slips.slice(this.#marked);
    this.#marked = slips.length;
    for (const { piece, grade, loss } of fresh) {
      const at = this.#placeOf(piece);
      const key = Math.floor(at * MARKS);
      if (loss <= (this.#marks.get(key)?.loss ?? 0)) continue;
      this.#marks.set(key, { at, height: this.#locks[piece - 1]?.height ?? 0, piece, grade, loss });
    }
    return fresh.length > 0;
  }

  /**
   * @param {number} at
   * @param {number} reach
   * @returns {Mark | undefined} The nearest, if one is within reach.
   */
  markNear(at, reach) {
    /** @param {Mark} mark */
    const distance = (mark) => Math.abs(mark.at - at);
    const near = this.marks.filter((mark) => distance(mark) <= reach);
    return near.sort((one, other) => distance(one) - distance(other))[0];
  }
}

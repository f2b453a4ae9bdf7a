// Auto-repeat of down. Under classic rules a `down` on the ground locks, so each one sent too many
// would act on the next piece. Repeats therefore count the rows left, and the replies still to come.

import { Repeat } from "./repeat.js";

/** @import { Piece } from "../model/shapes.js" */
/** @import { Timing } from "./handling.js" */

export class SoftDrop {
  /** @type {Repeat | null} */
  #repeat = null;
  /** @type {Pick<Piece, "y" | "drop">} */
  #piece = { y: 0, drop: 0 };
  #downLocks = true;
  #unanswered = 0;

  get due() {
    return this.#repeat?.due ?? Infinity;
  }

  /**
   * @param {number} now
   * @param {Timing} timing
   * @returns {"down"[]}
   */
  press(now, { delay, softDrop }) {
    // Where `down` locks, a tap must be exactly one row.
    const wait = this.#downLocks ? Math.max(delay, softDrop) : softDrop;
    this.#repeat = new Repeat(now + wait, softDrop);
    return this.#send(1);
  }

  release() {
    this.#repeat = null;
  }

  /** Keys that were sent around a pause are never answered. */
  reset() {
    this.release();
    this.#unanswered = 0;
  }

  /** The piece is being locked. Where `down` locks, the next one needs a new press. */
  endPiece() {
    if (this.#downLocks) this.release();
  }

  /**
   * @param {number} now
   * @returns {"down"[]}
   */
  tick(now) {
    const count = this.#repeat?.take(now) ?? 0;
    const resting = this.#piece.drop === 0 && this.#unanswered === 0;
    // An instant soft drop that locked would be a hard drop.
    if (this.#downLocks && resting && count > 0 && count < Infinity) {
      this.release();
      return this.#send(1);
    }
    return this.#fall(count);
  }

  /**
   * @param {Pick<Piece, "y" | "drop">} piece
   * @param {{ isNew: boolean, modern: boolean }} news
   * @returns {"down"[]}
   */
  observe(piece, { isNew, modern }) {
    const fallen = Math.max(0, piece.y - this.#piece.y);
    this.#piece = piece;
    this.#downLocks = !modern;
    // Modern rules never answer a `down` on the ground.
    const settled = isNew || (modern && piece.drop === 0);
    this.#unanswered = settled ? 0 : Math.max(0, this.#unanswered - fallen);
    if (isNew) this.endPiece();
    return this.#fall(this.#repeat?.charged ? Infinity : 0);
  }

  /** @param {number} rows */
  #fall(rows) {
    return this.#send(Math.max(0, Math.min(rows, this.#piece.drop - this.#unanswered)));
  }

  /**
   * @param {number} count
   * @returns {"down"[]}
   */
  #send(count) {
    this.#unanswered += count;
    if (!this.#downLocks) this.#unanswered = Math.min(this.#unanswered, this.#piece.drop);
    return Array(count).fill("down");
  }
}

// From presses, releases and the passing of time to keys of the protocol. It has no clock and no
// socket: each method returns the keys to send now.

import { canShift } from "../model/state.js";
import { Shift } from "./shift.js";
import { SoftDrop } from "./soft-drop.js";

/** @import { Piece } from "../model/shapes.js" */
/** @import { GameState } from "../model/state.js" */
/** @import { Move } from "./bindings.js" */

/**
 * @typedef {object} Timing In milliseconds.
 * @property {number} delay From a press to its first repeat.
 * @property {number} rate Between repeats of left or right; 0 goes straight to the wall.
 * @property {number} softDrop Between repeats of down; 0 goes straight to the floor.
 * @property {number} repeatCut How long repeat waits after a new piece or a turn.
 * @property {number} dropGuard How long a hard drop is ignored after a piece locks by itself.
 */

export class Handling {
  #timing;
  #shift = new Shift();
  #softDrop = new SoftDrop();
  /** @type {Map<string, Move>} By source, since two keys or fingers may hold the same move. */
  #held = new Map();
  /** @type {Piece | null} */
  #piece = null;

  /** @param {() => Timing} timing */
  constructor(timing) {
    this.#timing = timing;
  }

  /** @returns {number} When `tick` should next be called; `Infinity` if there is no need. */
  get due() {
    return Math.min(this.#shift.due, this.#softDrop.due);
  }

  /**
   * @param {string} source Names the key, finger or button, for `release`.
   * @param {Move} move
   * @param {number} now
   * @returns {Move[]}
   */
  press(source, move, now) {
    this.#held.set(source, move);
    if (move === "left" || move === "right") return this.#shift.press(move, now, this.#timing());
    if (move === "down") return this.#softDrop.press(now, this.#timing());
    if (move === "drop") this.#softDrop.endPiece();
    // Waiting for the reply would leave the piece off the wall for a round trip.
    return [move, ...this.#shift.pin()];
  }

  /**
   * @param {string} source
   * @param {number} now
   */
  release(source, now) {
    const move = this.#held.get(source);
    this.#held.delete(source);
    if (!move || [...this.#held.values()].includes(move)) return;
    if (move === "left" || move === "right") this.#shift.release(move, now, this.#timing());
    if (move === "down") this.#softDrop.release();
  }

  releaseAll() {
    this.#held.clear();
    this.#shift = new Shift();
    this.#softDrop.reset();
  }

  /**
   * @param {number} now
   * @returns {Move[]}
   */
  tick(now) {
    return [...this.#shift.tick(now), ...this.#softDrop.tick(now)];
  }

  /**
   * @param {Pick<GameState, "rows" | "above" | "live" | "modern">} game After a message with `live`.
   * @param {boolean} isNew Whether that message brought a new piece.
   * @returns {Move[]}
   */
  observe(game, isNew) {
    const { live, modern } = game;
    if (!live) return [];
    // A step sideways is the reply to a slide that is already on its way.
    const mayBeFree = isNew || live.y !== this.#piece?.y;
    this.#piece = live;
    const side = this.#shift.pinned;
    const slide = side && mayBeFree && canShift(game, side) ? this.#shift.pin() : [];
    return [...slide, ...this.#softDrop.observe(live, { isNew, modern })];
  }
}

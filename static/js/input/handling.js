// From presses, releases and the passing of time to the keys of a game. It has no clock, and plays
// each repeat at its own time, so the same presses give the same game however late a timer fires.

import { Repeat } from "./repeat.js";

/** @import { Move } from "./bindings.js" */

/**
 * @typedef {object} Timing In milliseconds.
 * @property {number} delay From a press to its first repeat.
 * @property {number} rate Between repeats of left or right; 0 goes straight to the wall.
 * @property {number} softDrop Between repeats of down; 0 goes straight to the floor.
 * @property {number} repeatCut How long left and right wait to repeat after a new piece or a turn.
 * @property {number} dropGuard How long a hard drop is ignored after a piece locks by itself.
 */

/** @typedef {"left" | "right"} Side */

/**
 * What the handling needs of a game.
 *
 * @typedef {object} Playable
 * @property {number} due When time will next change it.
 * @property {(time: number) => void} advance
 * @property {(move: Move, isRepeat?: boolean) => void} play A repeat is a step that took no new press.
 * @property {(move: Side | "down") => boolean} hasRoom Whether the piece can go one step that way.
 * @property {(side: Side) => number} rowsToGap Down to a gap that the next fall would pass, or 0.
 * @property {boolean} isClassic Then `down` locks a piece that rests.
 * @property {boolean} rests Whether the piece is known to be on the ground.
 * @property {{ number: number, unasked: boolean }} piece Counts the pieces that have entered, and
 *   says whether the one before this locked by itself.
 */

/** @type {readonly Move[]} */
const TURNS = ["cw", "ccw", "flip"];
/** @type {readonly Move[]} */
const AT_ENTRY = ["hold", ...TURNS];

export class Handling {
  #timing;
  /** @type {Playable | null} */
  #game = null;
  /** @type {Map<string, Move>} By source, since two keys or fingers may hold the same move. */
  #held = new Map();
  /** @type {{ side: Side, repeat: Repeat } | null} */
  #shift = null;
  /** @type {Repeat | null} */
  #softDrop = null;
  #piece = 0;
  #guardedUntil = -Infinity;

  /** @param {() => Timing} timing */
  constructor(timing) {
    this.#timing = timing;
  }

  /** @returns {number} When `catchUp` should next be called; `Infinity` if there is no need. */
  get due() {
    return Math.min(
      ...[this.#game, this.#shift?.repeat, this.#softDrop].map((x) => x?.due ?? Infinity),
    );
  }

  /**
   * Keys stay held from one game to the next. A held hold or turn applies to the first piece.
   *
   * @param {Playable} game
   * @param {number} now
   */
  start(game, now) {
    this.#game = game;
    this.#piece = 0;
    const held = [...this.#held.values()];
    for (const move of AT_ENTRY) if (held.includes(move)) this.#play(move, now);
    this.settle(now);
  }

  stop() {
    this.#game = null;
  }

  /**
   * Plays every fall and repeat up to this time, in order. Call it before any other method.
   *
   * @param {number} now
   */
  catchUp(now) {
    for (let time = this.due; time <= now; time = this.due) {
      if (time === this.#game?.due) this.#enterGap(this.#game, time - 1);
      this.#game?.advance(time);
      this.settle(time);
    }
    this.#game?.advance(now);
  }

  /**
   * @param {string} source Names the key, finger or button, for `release`.
   * @param {Move} move
   * @param {number} now
   */
  press(source, move, now) {
    const { delay, softDrop } = this.#timing();
    this.#held.delete(source);
    this.#held.set(source, move);
    if (isSide(move)) this.#charge(move, now);
    // Where `down` locks, a tap must be exactly one row.
    const wait = this.#game?.isClassic ? Math.max(delay, softDrop) : softDrop;
    if (move === "down") this.#softDrop = new Repeat(now + wait, softDrop);
    if (move === "drop" && now < this.#guardedUntil) return;
    if (move === "drop" && this.#game?.isClassic) this.#softDrop = null;
    this.#play(move, now);
    this.settle(now);
  }

  /**
   * The other direction, if it is held, resumes after the delay. Resuming at once would undo the
   * tap with which a player steps back from a wall.
   *
   * @param {string} source
   * @param {number} now
   */
  release(source, now) {
    this.#held.delete(source);
    const held = [...this.#held.values()];
    if (!held.includes("down")) this.#softDrop = null;
    if (!this.#shift || held.includes(this.#shift.side)) return;
    const other = held.find(isSide);
    this.#shift = null;
    if (other) this.#charge(other, now);
  }

  /**
   * A further step of a drag, which keeps its own time.
   *
   * @param {Move} move
   */
  repeat(move) {
    this.#game?.play(move, true);
  }

  releaseAll() {
    this.#held.clear();
    this.#shift = null;
    this.#softDrop = null;
  }

  /**
   * Takes each step that is due and has room. Sideways comes first, between any two rows.
   *
   * @param {number} now
   */
  settle(now) {
    for (;;) {
      this.#noticeNewPiece(now);
      const [game, shift, softDrop] = [this.#game, this.#shift, this.#softDrop];
      const [shifts, falls] = [shift?.repeat.isDue(now), softDrop?.isDue(now)];
      if (shift && shifts && game?.hasRoom(shift.side)) {
        game.play(shift.side, true);
        if (game.hasRoom(shift.side)) shift.repeat.take(now);
      } else if (softDrop && falls && game?.hasRoom("down")) {
        game.play("down", true);
        softDrop.take(now);
      } else if (falls && game?.isClassic && game.rests && !softDrop?.isInstant) {
        // An instant soft drop that locked would be a hard drop.
        this.#softDrop = null;
        game.play("down", true);
      } else {
        return;
      }
    }
  }

  /**
   * @param {Move} move
   * @param {number} now
   */
  #play(move, now) {
    if (this.#game?.isClassic && (move === "hold" || move === "flip")) return;
    this.#game?.play(move);
    if (TURNS.includes(move)) this.#cutRepeat(now);
  }

  /**
   * @param {Side} side
   * @param {number} now
   */
  #charge(side, now) {
    const { delay, rate } = this.#timing();
    this.#shift = { side, repeat: new Repeat(now + delay, rate) };
  }

  /** @param {number} now */
  #cutRepeat(now) {
    this.#shift?.repeat.waitUntil(now + this.#timing().repeatCut);
  }

  /** @param {number} now */
  #noticeNewPiece(now) {
    if (!this.#game || this.#game.piece.number === this.#piece) return;
    this.#piece = this.#game.piece.number;
    this.#guardedUntil = this.#game.piece.unasked ? now + this.#timing().dropGuard : -Infinity;
    this.#cutRepeat(now);
    if (this.#game.isClassic) this.#softDrop = null;
  }

  /**
   * Fast gravity falls several rows at once, so a piece is taken down to a gap just before that.
   *
   * @param {Playable} game
   * @param {number} time
   */
  #enterGap(game, time) {
    const rows = this.#shift?.repeat.isOwed ? game.rowsToGap(this.#shift.side) : 0;
    if (rows === 0) return;
    game.advance(time);
    for (let row = 0; row < rows; row++) game.play("down", true);
    this.settle(time);
  }
}

/**
 * @param {Move} move
 * @returns {move is Side}
 */
function isSide(move) {
  return move === "left" || move === "right";
}

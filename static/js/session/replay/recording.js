// One game of a replay file, on the page's engine: what it shows and says at any moment.

import { boardOf, MAX_ROWS, queryOf } from "../../model/position.js";
import { letterOf } from "../../model/shapes.js";
import { fold, NO_GAME, unpackRow } from "../../model/state.js";
import { countWhile, isBefore, START } from "./moment.js";

/** @import { Input, RecordedGame } from "../../model/replay-file.js" */
/** @import { Moment } from "./moment.js" */

/** With 40 rows of board and as many waiting, a link stays under 2 KiB. */
const PIECES_IN_LINK = 1000;

export class Recording {
  /** @type {Moment[]} */
  locks = [];
  /** @type {number[]} The inputs that did nothing, counted from 1. */
  ignored = [];
  #replay;
  /** An ending from outside the game, which its inputs cannot confirm. */
  #outside;

  /** @param {RecordedGame} game */
  constructor(game) {
    const replay = game.play();
    this.#replay = replay;
    this.#outside = replay.outside_event() ?? null;
    this.setup = replay.setup();
    /** @type {Input[]} */
    this.inputs = JSON.parse(replay.inputs());
    for (let count = 1; count <= this.inputs.length; count++) {
      if (replay.why_ignored(count)) this.ignored.push(count);
    }
    const locks = replay.locks();
    for (let index = 0; index < locks.length; index += 2) {
      this.locks.push({ count: locks[index] ?? 0, time: locks[index + 1] ?? 0 });
    }
    const lastInput = this.inputs.at(-1)?.[0] ?? 0;
    /** @type {Moment} */
    this.end = { count: this.inputs.length, time: Math.max(replay.ms(), lastInput) };
    /** How the file's result differs from what its inputs give, if it does. */
    this.mismatch = replay.mismatch()?.replace(/^the file's(.*)/, "The file’s$1.") ?? null;
  }

  /**
   * @param {number} count
   * @returns {Moment} Just after that input, or the start.
   */
  afterInput(count) {
    return count > this.inputs.length
      ? this.end
      : { count: Math.max(count, 0), time: this.inputs[count - 1]?.[0] ?? 0 };
  }

  /**
   * @param {number} time
   * @returns {Moment} After every input of that time.
   */
  atTime(time) {
    if (time >= this.end.time) return this.end;
    return { count: countWhile(this.inputs, ([ms]) => ms <= time), time };
  }

  /** @param {Moment} moment */
  piecesAt(moment) {
    return countWhile(this.locks, (lock) => !isBefore(moment, lock));
  }

  /** @param {number} piece From 1. */
  lockOf(piece) {
    return this.locks[piece - 1] ?? this.end;
  }

  /** @param {number} piece From 1. */
  entryOf(piece) {
    return this.locks[piece - 2] ?? START;
  }

  /**
   * @param {Moment} moment
   * @param {number} pieces
   * @returns {string} The letters of those that follow the live one.
   */
  comingAt({ count, time }, pieces) {
    return this.#replay.coming(count, time, pieces);
  }

  /** @param {Moment} moment */
  stateAt(moment) {
    const state = fold(NO_GAME, JSON.parse(this.#replay.state(moment.count, moment.time)));
    return { ...state, event: state.event ?? this.#outsideAt(moment) };
  }

  /**
   * What `tetris replay` prints for a moment's last input, and for the clock on either side of it:
   * back to the input before, and on to the moment's time.
   *
   * @param {Moment} moment
   */
  messagesAround(moment) {
    const input = this.afterInput(moment.count);
    const before = input.count ? this.#byClock({ count: input.count - 1, time: input.time }) : [];
    const after = this.#byClock(moment);
    const event = this.#outsideAt(moment);
    // A player who has left gets no message.
    if (event && event !== "left") after.push(JSON.stringify({ t: moment.time, event }));
    return { before, caused: this.#messages(input), after };
  }

  /** @param {number} count */
  isRepeat(count) {
    return this.#replay.is_repeat(count);
  }

  /** @param {number} count */
  whyIgnored(count) {
    return this.#replay.why_ignored(count);
  }

  /**
   * @param {Moment} moment
   * @returns {string | null} To the practice page; `null` once the stack has topped out.
   */
  linkAt(moment) {
    const game = this.stateAt(moment);
    if (!game.live || game.event === "gameover") return null;
    return `practice?${queryOf({
      modern: game.modern,
      board: boardOf(game),
      tiles: letterOf(game.live.shape) + this.comingAt(moment, PIECES_IN_LINK),
      hold: game.hold ? letterOf(game.hold) : "",
      incoming: this.#lastArrived(moment, game.incoming),
      gravity: false,
      level: game.level,
    })}`;
  }

  close() {
    this.#replay.free();
  }

  /**
   * @param {Moment} moment
   * @param {number} waiting Rows leave oldest first, so those that wait are the last that came.
   * @returns {string[]} The oldest of those.
   */
  #lastArrived({ count }, waiting) {
    const arrivals = [];
    for (let index = count - 1, found = 0; index >= 0 && found < waiting; index--) {
      const rows = this.inputs[index]?.[1];
      if (!Array.isArray(rows)) continue;
      arrivals.push(rows);
      found += rows.length;
    }
    const rows = arrivals.reverse().flat().slice(-waiting).slice(0, MAX_ROWS);
    return rows.map((bits) => unpackRow(bits).reduce((row, cell) => row + (cell ? "X" : "."), ""));
  }

  /** @param {Moment} moment */
  #messages({ count, time }) {
    return this.#replay.messages(count, time).split("\n").slice(0, -1);
  }

  /** @param {Moment} moment */
  #byClock(moment) {
    return this.#messages(moment).slice(this.#messages(this.afterInput(moment.count)).length);
  }

  /** @param {Moment} moment */
  #outsideAt(moment) {
    return isBefore(moment, this.end) ? null : this.#outside;
  }
}

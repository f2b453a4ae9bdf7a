// One game of a replay file, on the page's engine: what it shows and says at any moment.

import { fold, NO_GAME } from "../../model/state.js";
import { linkToPosition } from "../../net/replay.js";
import { countWhile, isBefore } from "./moment.js";

/** @import { Engine } from "../../model/engine.js" */
/** @import { RecordedGame, Result } from "../../model/replay-file.js" */
/** @import { Moment } from "./moment.js" */

/** With 40 rows of board, a link stays under 1.5 KiB. */
const PIECES_IN_LINK = 1000;

export class Recording {
  /** @type {Moment[]} */
  locks = [];
  /** @type {number[]} The inputs that did nothing, counted from 1. */
  ignored = [];
  #replay;
  #wonRound;
  /** @type {string | null} An ending from outside the game, which its inputs cannot confirm. */
  #outside = null;

  /**
   * @param {RecordedGame} game One that `readReplay` has passed.
   * @param {Engine} engine
   */
  constructor({ id, setup, inputs, result, wonRound }, engine) {
    const replay = engine.Replay.start(setup, id ?? "");
    for (const [index, [time, input]] of inputs.entries()) {
      const ignored =
        typeof input === "string"
          ? replay.add_key(time, input)
          : replay.add_rows(time, Uint32Array.from(input));
      if (ignored) this.ignored.push(index + 1);
    }
    const lastInput = inputs.at(-1)?.[0] ?? 0;
    const ms = replay.wait_until(result?.ms ?? lastInput);
    const locks = replay.locks();
    for (let index = 0; index < locks.length; index += 2) {
      this.locks.push({ count: locks[index] ?? 0, time: locks[index + 1] ?? 0 });
    }
    this.#replay = replay;
    this.#wonRound = wonRound;
    this.setup = setup;
    this.inputs = inputs;
    /** @type {Moment} */
    this.end = { count: inputs.length, time: Math.max(ms, lastInput) };

    const { event, score, lines } = this.stateAt(this.end);
    const stated = result?.event ?? null;
    if (!event && stated !== "gameover" && stated !== "finished") this.#outside = stated;
    /** How the file's result differs from what its inputs give, if it does. */
    this.mismatch = mismatch(result ?? {}, { event: event ?? this.#outside, ms, score, lines });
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

  /** @param {Moment} moment */
  stateAt(moment) {
    const state = fold(NO_GAME, JSON.parse(this.#replay.state(moment.count, moment.time)));
    const event = state.event && this.#wonRound ? "win" : state.event;
    return { ...state, event: event ?? this.#outsideAt(moment) };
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
  whyIgnored(count) {
    return this.#replay.why_ignored(count);
  }

  /** @param {Moment} moment */
  linkAt(moment) {
    const coming = this.#replay.coming(moment.count, moment.time, PIECES_IN_LINK);
    return linkToPosition(this.stateAt(moment), coming, this.#replay.has_gravity());
  }

  close() {
    this.#replay.free();
  }

  /** @param {Moment} moment */
  #messages({ count, time }) {
    const text = this.#replay.messages(count, time);
    return (this.#wonRound ? text.replace('"gameover"', '"win"') : text).split("\n").slice(0, -1);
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

/**
 * @param {Result} stated
 * @param {Required<Result>} found
 * @returns {string | null}
 */
function mismatch(stated, found) {
  const keys = /** @type {const} */ (["event", "ms", "score", "lines"]);
  const key = keys.find((key) => (stated[key] ?? found[key]) !== found[key]);
  if (!key) return null;
  return `The file’s result has ${key} ${stated[key]}, but its inputs give ${found[key] ?? "none"}.`;
}

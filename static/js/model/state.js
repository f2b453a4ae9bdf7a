// Folds the server's messages, which hold only what changed, into the whole state of a game.

import { GARBAGE } from "./shapes.js";

/** @import { Tally } from "./figures.js" */
/** @import { Rival } from "./ratings.js" */
/** @import { Piece } from "./shapes.js" */

/** @typedef {{ spin: "mini" | "full" | null, b2b: boolean, combo: number, perfect: boolean }} Award */

/**
 * @typedef {object} Message
 * @property {[number, number, number, number, number]} [live]
 * @property {number} [next]
 * @property {number[]} [board]
 * @property {string} [event]
 * @property {number} [place]
 * @property {string} [id]
 * @property {string} [name]
 * @property {boolean} [guest]
 * @property {number} [score]
 * @property {number} [lines]
 * @property {boolean} [paused]
 * @property {number[]} [cleared]
 * @property {number} [facing]
 * @property {number[]} [queue]
 * @property {number} [hold]
 * @property {boolean} [can_hold]
 * @property {number[]} [above]
 * @property {number} [garbage]
 * @property {number} [remaining]
 * @property {number} [level]
 * @property {Award} [award]
 * @property {Tally} [tally]
 * @property {number} [ms]
 * @property {boolean} [waiting]
 * @property {number} [countdown]
 * @property {Rival} [rival]
 * @property {number} [incoming]
 * @property {number} [ready]
 * @property {boolean} [reconnecting]
 * @property {Message} [other]
 * @property {string} [setup]
 * @property {string} [token]
 * @property {number} [pace]
 * @property {number} [sync]
 * @property {number} [ack]
 * @property {number} [discarded]
 * @property {number} [at]
 * @property {number} [clock]
 * @property {boolean} [watched]
 * @property {[number, number[]][]} [arriving]
 * @property {number[]} [snapshot]
 * @property {string} [engine]
 */

/**
 * @typedef {object} GameState
 * @property {number[][]} rows The fixed cells as `rows[y][x]`: 0, a shape code or `GARBAGE`.
 * @property {number[][]} above The rows above the board that have cells, ending with y = -1.
 * @property {string | null} name Of an opponent or a watched player.
 * @property {boolean} guest Whether somebody else owns that name.
 * @property {Piece | null} live
 * @property {number | null} next
 * @property {string | null} event How the game ended.
 * @property {boolean} extras Whether this game keeps a score and can be paused.
 * @property {number} score
 * @property {number} lines
 * @property {boolean} paused
 * @property {number} incoming How many rows wait to rise.
 * @property {number} ready How many of them would rise now. Under plain terms all would.
 * @property {boolean} reconnecting Whether an opponent or a watched player has lost the connection.
 * @property {boolean} modern Whether the rules are `srs`. The rest is for those rules only.
 * @property {number | null} facing
 * @property {number[]} queue
 * @property {number} hold 0 or a shape code.
 * @property {boolean} canHold
 * @property {Tally | null} tally Of a game on the page's engine, and of an opponent's.
 * @property {number} level
 * @property {number | null} remaining The rows of cheese that are still to be cleared.
 * @property {number | null} ms The time played, at the end of a game that is about time.
 */

export const COLUMNS = 10;
export const ROWS = 20;
const CELL_BITS = 3;
const CELL_MASK = (1 << CELL_BITS) - 1;

/** @type {Readonly<GameState>} */
export const NO_GAME = {
  rows: Array.from({ length: ROWS }, () => unpackRow(0)),
  above: [],
  name: null,
  guest: false,
  live: null,
  next: null,
  event: null,
  extras: false,
  score: 0,
  lines: 0,
  paused: false,
  incoming: 0,
  ready: 0,
  reconnecting: false,
  modern: false,
  facing: null,
  queue: [],
  hold: 0,
  canHold: true,
  tally: null,
  level: 1,
  remaining: null,
  ms: null,
};

/**
 * @param {Readonly<GameState>} earlier
 * @param {Message} message
 * @returns {GameState} The state after the message. Keys that are not known here are passed over.
 */
export function fold(earlier, message) {
  // A whole state leaves out what has its first value.
  const state = message.id === undefined ? earlier : NO_GAME;
  const { board, above = [], garbage = 0 } = message;
  const stack = board && unpackStack([...above, ...board], garbage);
  return {
    rows: stack ? stack.slice(above.length) : state.rows,
    above: stack ? stack.slice(0, above.length) : state.above,
    name: message.name ?? earlier.name,
    guest: message.guest ?? (message.name === undefined && earlier.guest),
    live: message.live ? unpackPiece(message.live) : state.live,
    next: message.next ?? state.next,
    event: message.event ?? state.event,
    extras: state.extras || message.id !== undefined,
    score: message.score ?? state.score,
    lines: message.lines ?? state.lines,
    paused: message.paused ?? state.paused,
    incoming: message.incoming ?? state.incoming,
    ready: message.ready ?? message.incoming ?? state.ready,
    reconnecting: message.reconnecting ?? state.reconnecting,
    modern: state.modern || message.facing !== undefined,
    facing: message.facing ?? state.facing,
    queue: message.queue ?? state.queue,
    hold: message.hold ?? state.hold,
    canHold: message.can_hold ?? state.canHold,
    tally: message.tally ?? state.tally,
    level: message.level ?? state.level,
    remaining: message.remaining ?? state.remaining,
    ms: message.ms ?? state.ms,
  };
}

/** @param {Message} message A row that rises also brings a board, but no new piece. */
export function isLock({ board, next }) {
  return board !== undefined && next !== undefined;
}

/**
 * @param {number[]} stack
 * @param {number} garbage How many of the bottom rows the player did not build.
 * @returns {number[][]}
 */
function unpackStack(stack, garbage) {
  return stack
    .map(unpackRow)
    .map((row, y) => (y < stack.length - garbage ? row : row.map((cell) => cell && GARBAGE)));
}

/**
 * @param {number} bits The lowest bits are the rightmost column.
 * @returns {number[]}
 */
export function unpackRow(bits) {
  return Array.from(
    { length: COLUMNS },
    (_, x) => (bits >> (CELL_BITS * (COLUMNS - 1 - x))) & CELL_MASK,
  );
}

/**
 * @param {NonNullable<Message["live"]>} live
 * @returns {Piece}
 */
function unpackPiece([shape, orientation, x, y, drop]) {
  return { shape, orientation, x, y, drop };
}

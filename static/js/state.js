// Folds the server's messages, which hold only what changed, into the whole state of a game.

/** @import { Piece } from "./shapes.js" */

/**
 * @typedef {object} Message
 * @property {[number, number, number, number, number]} [live]
 * @property {number} [next]
 * @property {number[]} [board]
 * @property {string} [event]
 * @property {string} [id]
 * @property {number} [score]
 * @property {number} [lines]
 * @property {boolean} [paused]
 * @property {boolean} [waiting]
 * @property {number} [countdown]
 * @property {number} [incoming]
 * @property {Message} [other]
 */

/**
 * @typedef {object} GameState
 * @property {number[][]} rows The fixed cells as `rows[y][x]`: 0 or a shape code.
 * @property {Piece | null} live
 * @property {number | null} next
 * @property {string | null} event How the game ended.
 * @property {boolean} extras Whether this game keeps a score and can be paused.
 * @property {number} score
 * @property {number} lines
 * @property {boolean} paused
 * @property {number} incoming How many rows wait to rise.
 */

export const COLUMNS = 10;
export const ROWS = 20;
const CELL_BITS = 3;
const CELL_MASK = (1 << CELL_BITS) - 1;

/** @type {Readonly<GameState>} */
export const NO_GAME = {
  rows: Array.from({ length: ROWS }, () => unpackRow(0)),
  live: null,
  next: null,
  event: null,
  extras: false,
  score: 0,
  lines: 0,
  paused: false,
  incoming: 0,
};

/**
 * @param {Readonly<GameState>} state
 * @param {Message} message
 * @returns {GameState} The state after the message. Keys that are not known here are passed over.
 */
export function fold(state, message) {
  return {
    rows: message.board?.map(unpackRow) ?? state.rows,
    live: message.live ? unpackPiece(message.live) : state.live,
    next: message.next ?? state.next,
    event: message.event ?? state.event,
    extras: state.extras || message.id !== undefined,
    score: message.score ?? state.score,
    lines: message.lines ?? state.lines,
    paused: message.paused ?? state.paused,
    incoming: message.incoming ?? state.incoming,
  };
}

/**
 * @param {number} bits The lowest bits are the rightmost column.
 * @returns {number[]}
 */
function unpackRow(bits) {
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

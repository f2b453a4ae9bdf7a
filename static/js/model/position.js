// A position to practise from, and the query that holds it.

import { GARBAGE, letterOf } from "./shapes.js";
import { COLUMNS } from "./state.js";

/** @import { GameState } from "./state.js" */

/**
 * A row is ten letters: a shape's, `X` for grey, or `.` for an empty cell.
 *
 * @typedef {object} Position
 * @property {boolean} modern
 * @property {string[]} board Upper first, from the highest row that holds a cell. Some may be full.
 * @property {string} tiles The live piece and those after it. The list repeats.
 * @property {string} hold A letter, or nothing.
 * @property {string[]} incoming The rows that wait to rise, oldest first.
 * @property {boolean} gravity
 * @property {number} level
 */

export const EMPTY_ROW = ".".repeat(COLUMNS);
export const MAX_ROWS = 40;
/** Each letter is at the index of its code. */
export const LETTERS = [
  ".",
  ...Array.from({ length: GARBAGE - 1 }, (_, i) => letterOf(i + 1)),
  "X",
];

/**
 * @param {Pick<GameState, "above" | "rows">} game
 * @returns {string[]}
 */
export function boardOf({ above, rows }) {
  return trimmed([...above, ...rows].map((row) => row.map((cell) => LETTERS[cell]).join("")));
}

/** @param {string[]} board */
export function trimmed(board) {
  const top = board.findIndex((row) => row !== EMPTY_ROW);
  return top < 0 ? [] : board.slice(top);
}

/**
 * @param {string[]} board
 * @param {number} height
 * @returns {string[]} With empty rows on top, if it is lower than that.
 */
export function padded(board, height) {
  return [...Array(Math.max(0, height - board.length)).fill(EMPTY_ROW), ...board];
}

/** @param {string} row */
export function isFull(row) {
  return /^[OITLJSZX]{10}$/.test(row);
}

/**
 * @param {Position} position
 * @returns {string} It leaves out what the practice page assumes.
 */
export function queryOf({ modern, board, tiles, hold, incoming, gravity, level }) {
  const parameters = Object.entries({
    rules: !modern && "classic",
    board: board.join("/"),
    hold,
    incoming: incoming.join("/"),
    gravity: gravity && "on",
    level: level > 1 && level,
    tiles,
  });
  return parameters.flatMap(([name, value]) => (value ? `${name}=${value}` : [])).join("&");
}

// A board written in letters: drawing on it, and turning it into what a canvas shows.

import { LETTERS, MAX_ROWS, padded, trimmed } from "./position.js";
import { ROWS } from "./state.js";

/** @import { Point } from "./shapes.js" */

/**
 * @param {string[]} board
 * @param {Point} cell
 */
export function letterAt(board, { x, y }) {
  return board[board.length - ROWS + y]?.[x] ?? ".";
}

/**
 * @param {string[]} board
 * @param {Point[]} cells
 * @param {string} letter
 * @returns {string[]}
 */
export function painted(board, cells, letter) {
  const rows = padded(board, MAX_ROWS);
  for (const { x, y } of cells) {
    const index = MAX_ROWS - ROWS + y;
    const row = rows[index];
    if (row) rows[index] = row.slice(0, x) + letter + row.slice(x + 1);
  }
  return trimmed(rows);
}

/**
 * @param {string[]} board
 * @returns {{ above: number[][], rows: number[][] }}
 */
export function cellsOfBoard(board) {
  const codes = padded(board, ROWS).map((row) => [...row].map((cell) => LETTERS.indexOf(cell)));
  return { above: codes.slice(0, -ROWS), rows: codes.slice(-ROWS) };
}

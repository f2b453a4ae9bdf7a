// What reading and writing a fumen (version 115) have in common.
//
// A fumen is numbers in base 64, lowest digit first. Each page holds its field as runs of
// differences from what the page before left, then one number for its piece and flags, and then
// perhaps a comment.

import { painted } from "../picture.js";
import { EMPTY_ROW, isFull, padded } from "../position.js";
import { COLUMNS, ROWS } from "../state.js";

/** @import { Point } from "../shapes.js" */

/** @typedef {{ letter: string, facing: number, cells: Point[] }} Placement */

/**
 * @typedef {object} Page
 * @property {string[]} board As in a position.
 * @property {string} garbage The row below the floor.
 * @property {Placement | null} piece
 * @property {string} comment
 * @property {boolean} lock Whether the piece stays and full rows go. The next two need it.
 * @property {boolean} rise
 * @property {boolean} mirror
 */

/** Its message is the reason. */
export class BadFumen extends Error {}

export const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/** Each letter is at the index of fumen's code for it. */
export const COLOURS = ".ILOZTJSX";
export const HEIGHT = 23;
export const CELLS = (HEIGHT + 1) * COLUMNS;
export const MAX_PAGES = 2000;
/** A difference is stored with this added. */
export const SAME = 8;
/** From fumen's code of a facing to ours, and back. */
export const FACINGS = [2, 1, 0, 3];
export const FLAGS = { rise: 1, mirror: 2, colours: 4, comment: 8, unlocked: 16 };
/** A comment is escaped, and then stored four characters to five digits. */
export const TEXT = { first: 32, base: 96, group: 4, digits: 5 };

/** @type {Record<string, string[]>} By facing. `@` is the cell whose place a fumen stores. */
const PICTURES = {
  I: ["#@##", "# @ # #"],
  O: ["@# ##"],
  S: [".@# ##.", "#. #@ .#"],
  Z: ["#@. .##", ".# @# #."],
  T: [".#. #@#", "#. @# #.", "#@# .#.", ".# #@ .#"],
  L: ["..# #@#", "#. @. ##", "#@# #..", "## .@ .#"],
  J: ["#.. #@#", "## @. #.", "#@# ..#", ".# .@ ##"],
};

/**
 * @param {string} letter
 * @param {number} facing
 * @param {number} place Counts the field's cells from its top left.
 * @returns {Point[]} In the board's coordinates.
 */
export function cellsAt(letter, facing, place) {
  const pictures = PICTURES[letter] ?? [];
  const rows = pictures[facing % pictures.length]?.split(" ") ?? [];
  const down = rows.findIndex((row) => row.includes("@"));
  const left = (place % COLUMNS) - (rows[down]?.indexOf("@") ?? 0);
  const top = Math.floor(place / COLUMNS) - down + ROWS - HEIGHT;
  return rows.flatMap((row, y) =>
    [...row].flatMap((mark, x) => (mark === "." ? [] : { x: left + x, y: top + y })),
  );
}

/**
 * @param {Pick<Page, "board" | "garbage">} page
 * @returns {number[]} The code of each cell, from the top left to the end of the garbage row.
 */
export function fieldOf({ board, garbage }) {
  return [...padded(board, HEIGHT).join(""), ...garbage].map((cell) => COLOURS.indexOf(cell));
}

/**
 * @param {Page} page
 * @returns {number[]} The field from which the next page starts.
 */
export function fieldAfter(page) {
  const { piece, lock, rise, mirror } = page;
  if (!lock) return fieldOf(page);
  let board = piece ? painted(page.board, piece.cells, piece.letter) : page.board;
  board = board.filter((row) => !isFull(row));
  if (rise) board = [...board, page.garbage].slice(-HEIGHT);
  if (mirror) board = board.map((row) => [...row].reverse().join(""));
  return fieldOf({ board, garbage: rise ? EMPTY_ROW : page.garbage });
}

// The seven shapes as the wire numbers them, and the cells that a piece covers.

/** @typedef {{ x: number, y: number }} Point */

/**
 * @typedef {object} Piece
 * @property {number} shape A shape code, 1 to 7.
 * @property {number} orientation
 * @property {number} x Column of the reference point.
 * @property {number} y Row of the reference point.
 * @property {number} drop How many rows the piece could still fall.
 */

const LETTERS = "OITLJSZ";

/** The page's own code for a cell that came from the opponent. */
export const GARBAGE = 8;

/** The orientation in which each shape appears under modern rules. */
const FLAT = [0, 1, 2, 3, 1, 1, 1];

/**
 * Each shape's orientations, with `/` between rows. `#` is a cell, `@` a cell on the reference
 * point, and `+` the reference point where no cell covers it.
 */
const DRAWINGS = [
  ["##/@#"],
  ["#/#/#/@", "#@##"],
  ["###/.@.", ".#/##/.@", ".#./#@#", "#./##/@."],
  ["#./#./@#", "###/@..", "##/.#/.@", "..#/#@#"],
  [".#/.#/#@", "#../@##", "##/#./@.", "###/.+#"],
  ["#./##/+#", ".##/#@."],
  [".#/##/@.", "##./.@#"],
];

const OFFSETS = DRAWINGS.map((orientations) => orientations.map(offsetsIn));

/**
 * @param {string} drawing
 * @returns {Point[]} The cells, relative to the reference point.
 */
function offsetsIn(drawing) {
  const rows = drawing.split("/");
  const bottom = rows.length - 1;
  const reference = (rows[bottom] ?? "").search(/[@+]/);
  return rows.flatMap((row, y) =>
    [...row].flatMap((mark, x) => ("#@".includes(mark) ? { x: x - reference, y: y - bottom } : [])),
  );
}

/**
 * @param {Omit<Piece, "drop">} piece
 * @returns {Point[]} The cells that it covers; none if there is no such shape or orientation.
 */
export function cellsOf({ shape, orientation, x, y }) {
  const offsets = OFFSETS[shape - 1]?.[orientation] ?? [];
  return offsets.map((offset) => ({ x: x + offset.x, y: y + offset.y }));
}

/**
 * @param {number} shape
 * @returns {string}
 */
export function letterOf(shape) {
  return LETTERS[shape - 1] ?? "?";
}

/**
 * @param {number} shape
 * @returns {number}
 */
export function flatOrientation(shape) {
  return FLAT[shape - 1] ?? 0;
}

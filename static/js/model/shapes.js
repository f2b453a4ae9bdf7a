// The seven shapes as the wire numbers them, and the cells that a piece covers.

import { SHAPES } from "./generated/shapes.js";

/** @typedef {{ x: number, y: number }} Point */

/**
 * @typedef {object} Piece
 * @property {number} shape A shape code, 1 to 7.
 * @property {number} orientation
 * @property {number} x Column of the reference point.
 * @property {number} y Row of the reference point.
 * @property {number} drop How many rows the piece could still fall.
 */

/** The page's own code for a cell that came from the opponent. */
export const GARBAGE = 8;

/**
 * @param {Omit<Piece, "drop">} piece
 * @returns {Point[]} The cells that it covers; none if there is no such shape or orientation.
 */
export function cellsOf({ shape, orientation, x, y }) {
  const offsets = SHAPES[shape - 1]?.[1][orientation] ?? [];
  return offsets.map(([right, down]) => ({ x: x + right, y: y + down }));
}

/**
 * @param {number} shape
 * @returns {string}
 */
export function letterOf(shape) {
  return SHAPES[shape - 1]?.[0] ?? "?";
}

/**
 * @param {number} shape
 * @returns {number} The orientation in which it appears under modern rules.
 */
export function flatOrientation(shape) {
  return SHAPES[shape - 1]?.[2] ?? 0;
}

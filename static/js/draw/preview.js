// Draws shapes as they will appear on the board, on a canvas four cells wide.

import { cellsOf, flatOrientation } from "../model/shapes.js";
import { Grid } from "./grid.js";

const SPAN = 4;
const QUEUE_PITCH = 3;

/**
 * @param {CanvasRenderingContext2D} context Of a square canvas.
 * @param {number} shape
 */
export function paintPreview(context, shape) {
  paintCentred(new Grid(context, SPAN), shape, 0, SPAN / 2);
}

/**
 * @param {CanvasRenderingContext2D} context Two cells tall for each shape, and one between them.
 * @param {number[]} shapes Drawn flat, as modern rules deal them.
 */
export function paintQueue(context, shapes) {
  const grid = new Grid(context, SPAN);
  for (const [index, shape] of shapes.entries()) {
    paintCentred(grid, shape, flatOrientation(shape), 1 + index * QUEUE_PITCH);
  }
}

/**
 * @param {Grid} grid
 * @param {number} shape
 * @param {number} orientation
 * @param {number} middle The row on which to centre it.
 */
function paintCentred(grid, shape, orientation, middle) {
  const cells = cellsOf({ shape, orientation, x: 0, y: 0 });
  const dx = SPAN / 2 - centreOf(cells.map(({ x }) => x));
  const dy = middle - centreOf(cells.map(({ y }) => y));
  for (const { x, y } of cells) grid.block({ x: x + dx, y: y + dy }, shape);
}

/**
 * @param {number[]} positions
 * @returns {number}
 */
function centreOf(positions) {
  return (Math.min(...positions) + Math.max(...positions) + 1) / 2;
}

// Draws one shape, as it will appear on the board, in the middle of a square canvas.

import { cellsOf } from "../shapes.js";
import { Grid } from "./grid.js";

const SPAN = 4;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} shape
 */
export function paintPreview(context, shape) {
  const cells = cellsOf({ shape, orientation: 0, x: 0, y: 0 });
  const dx = centringShift(cells.map(({ x }) => x));
  const dy = centringShift(cells.map(({ y }) => y));
  const grid = new Grid(context, SPAN);
  for (const { x, y } of cells) grid.block({ x: x + dx, y: y + dy }, shape);
}

/**
 * @param {number[]} positions
 * @returns {number}
 */
function centringShift(positions) {
  return (SPAN - 1 - Math.min(...positions) - Math.max(...positions)) / 2;
}

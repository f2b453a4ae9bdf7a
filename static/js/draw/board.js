// Draws a game's board on any canvas that is twice as tall as it is wide.

import { cellsOf } from "../model/shapes.js";
import { COLUMNS } from "../model/state.js";
import { Grid } from "./grid.js";
import { colourOf, WELL } from "./palette.js";

/** @import { GameState } from "../model/state.js" */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Pick<GameState, "rows" | "live">} game
 * @param {{ markReference?: boolean }} [options]
 */
export function paintBoard(context, { rows, live }, { markReference = false } = {}) {
  const grid = new Grid(context, COLUMNS);
  for (const [y, row] of rows.entries()) {
    for (const [x, shape] of row.entries()) {
      grid.empty({ x, y });
      if (shape) grid.block({ x, y }, shape);
    }
  }
  if (!live) return;
  for (const cell of cellsOf({ ...live, y: live.y + live.drop })) grid.ghost(cell, live.shape);
  for (const cell of cellsOf(live)) grid.block(cell, live.shape);
  if (markReference) grid.marker(live);
}

/**
 * For a board among many: one rectangle for each block, which is a tenth of the work.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Pick<GameState, "rows" | "live">} game
 */
export function paintFlat(context, { rows, live }) {
  const { width, height } = context.canvas;
  const size = width / COLUMNS;
  const gap = size >= 6 ? 1 : 0;
  /** @type {(x: number, y: number, shape: number) => void} */
  const block = (x, y, shape) => {
    const [left, top] = [Math.round(x * size), Math.round(y * size)];
    const [right, bottom] = [Math.round((x + 1) * size), Math.round((y + 1) * size)];
    context.fillStyle = colourOf(shape);
    context.fillRect(left, top, right - left - gap, bottom - top - gap);
  };
  context.fillStyle = WELL;
  context.fillRect(0, 0, width, height);
  for (const [y, row] of rows.entries()) {
    for (const [x, shape] of row.entries()) if (shape) block(x, y, shape);
  }
  if (live) for (const { x, y } of cellsOf(live)) block(x, y, live.shape);
}

/**
 * Draws the rows just above the board, as many as the canvas has room for.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Pick<GameState, "above" | "live">} game
 */
export function paintAbove(context, { above, live }) {
  const grid = new Grid(context, COLUMNS);
  const depth = depthOf(context);
  for (const [index, row] of above.entries()) {
    const y = depth - above.length + index;
    for (const [x, shape] of row.entries()) if (shape) grid.block({ x, y }, shape);
  }
  if (!live) return;
  const y = live.y + depth;
  for (const cell of cellsOf({ ...live, y: y + live.drop })) grid.ghost(cell, live.shape);
  for (const cell of cellsOf({ ...live, y })) grid.block(cell, live.shape);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @returns {number} How many rows its canvas has room for.
 */
export function depthOf({ canvas }) {
  return Math.round((COLUMNS * canvas.height) / canvas.width);
}

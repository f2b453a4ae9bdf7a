// Draws a game's board on any canvas that is twice as tall as it is wide.

import { cellsOf } from "../model/shapes.js";
import { COLUMNS } from "../model/state.js";
import { Grid } from "./grid.js";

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
 * Draws the rows just above the board, as many as the canvas has room for.
 *
 * @param {CanvasRenderingContext2D} context
 * @param {Pick<GameState, "above" | "live">} game
 */
export function paintAbove(context, { above, live }) {
  const grid = new Grid(context, COLUMNS);
  const depth = Math.round((COLUMNS * context.canvas.height) / context.canvas.width);
  for (const [index, row] of above.entries()) {
    const y = depth - above.length + index;
    for (const [x, shape] of row.entries()) if (shape) grid.block({ x, y }, shape);
  }
  if (!live) return;
  const y = live.y + depth;
  for (const cell of cellsOf({ ...live, y: y + live.drop })) grid.ghost(cell, live.shape);
  for (const cell of cellsOf({ ...live, y })) grid.block(cell, live.shape);
}

// Draws a game's board on any canvas that is twice as tall as it is wide.

import { cellsOf } from "../shapes.js";
import { COLUMNS } from "../state.js";
import { Grid } from "./grid.js";

/** @import { GameState } from "../state.js" */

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

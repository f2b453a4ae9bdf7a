// Marks placements on a board: a wrong one dashed and crossed, and a right one outlined and ticked.

import { COLUMNS } from "../model/state.js";

/** @import { Cell } from "../model/review/verdict.js" */
/** @import { GameState } from "../model/state.js" */

/** @typedef {{ game: Readonly<GameState>, wrong?: Cell[], right?: Cell[] }} Scene */
/** @typedef {{ colour: string, dashes: number[], sign: string, corner: number }} Look In cells. */

/** @type {Look} */
const WRONG = {
  colour: "#ff7a85",
  dashes: [0.2, 0.133],
  sign: "M-.2-.2L.2.2M.2-.2L-.2.2",
  corner: -0.2,
};
/** @type {Look} */
const RIGHT = { colour: "#8dffb8", dashes: [], sign: "M-.24 0L-.07.18L.24-.2", corner: 0.2 };

/** @type {[dx: number, dy: number, edge: string][]} */
const SIDES = [
  [0, -1, "m0 0h1"],
  [0, 1, "m0 1h1"],
  [-1, 0, "m0 0v1"],
  [1, 0, "m1 0v1"],
];

/**
 * @param {Scene | null} scene
 * @returns {(context: CanvasRenderingContext2D, top: number) => void} `top` is the first row's y.
 */
export function placementsOf(scene) {
  const { wrong = [], right = [] } = scene ?? {};
  return (context, top) => {
    const size = context.canvas.width / COLUMNS;
    context.save();
    context.setTransform(size, 0, 0, size, 0, -top * size);
    paint(context, wrong, WRONG, right);
    paint(context, right, RIGHT, wrong);
    context.restore();
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Cell[]} cells
 * @param {Look} look
 * @param {Cell[]} others A cell of both placements has both signs, each in a corner.
 */
function paint(context, cells, { colour, dashes, sign, corner }, others) {
  context.fillStyle = `${colour}38`;
  context.strokeStyle = colour;
  context.lineWidth = 0.11;
  for (const [x, y] of cells) {
    context.fillRect(x, y, 1, 1);
    const open = SIDES.filter(([dx, dy]) => !has(cells, x + dx, y + dy));
    context.setLineDash(dashes);
    context.stroke(new Path2D(open.map(([, , edge]) => `M${x} ${y}${edge}`).join("")));
    context.setLineDash([]);
    const [scale, shift] = has(others, x, y) ? [0.7, corner] : [1, 0];
    context.save();
    context.transform(scale, 0, 0, scale, x + 0.5 + shift, y + 0.5 + shift);
    context.stroke(new Path2D(sign));
    context.restore();
  }
}

/**
 * @param {Cell[]} cells
 * @param {number} x
 * @param {number} y
 */
function has(cells, x, y) {
  return cells.some((cell) => cell[0] === x && cell[1] === y);
}

// Draws a game's graph: the stack's height with its slips, and under it the rows sent and received.

import { ROWS } from "../model/state.js";

/** @import { Column, Timeline } from "../model/review/timeline.js" */

/** As in the legend's style sheet. */
const COLOURS = { stack: "#8f9bd6", sent: "#3fd4ee", received: "#ff7a85", rule: "#2d3558" };
/** @type {Record<string, { colour: string, outline: string }>} Outlines are in CSS pixels. */
const SIGNS = {
  inaccuracy: { colour: "#ffe9a8", outline: "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0" },
  mistake: { colour: "#ff9f43", outline: "M0-6L5.5 4H-5.5z" },
  blunder: { colour: "#ff5468", outline: "M0-7L6 0 0 7-6 0z" },
};
const MARGIN = 8;
const ATTACK_HEIGHT = 36;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Timeline} timeline
 */
export function paintTimeline(context, { columns, marks }) {
  const width = context.canvas.width / devicePixelRatio;
  const height = context.canvas.height / devicePixelRatio;
  const most = Math.max(0, ...columns.flatMap(({ sent, received }) => [sent, received]));
  const floor = height - (most > 0 ? ATTACK_HEIGHT + 4 : MARGIN);
  /** @param {{ at: number, height: number }} point */
  const placed = (point) => ({
    x: MARGIN + point.at * (width - 2 * MARGIN),
    y: floor - (Math.min(point.height, ROWS) / ROWS) * (floor - MARGIN),
  });
  context.save();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.fillStyle = COLOURS.rule;
  for (const y of [MARGIN, floor]) context.fillRect(MARGIN, y, width - 2 * MARGIN, 1);
  paintStack(context, [{ at: 0, height: 0 }, ...columns].map(placed), floor);
  for (const column of columns) {
    paintAttack(context, column, placed(column).x, height - ATTACK_HEIGHT / 2 - 2, most);
  }
  for (const mark of marks.sort((one, other) => one.loss - other.loss)) {
    const { colour = "", outline } = SIGNS[mark.grade] ?? {};
    const { x, y } = placed(mark);
    context.save();
    context.translate(x, y);
    context.fillStyle = colour;
    context.fill(new Path2D(outline));
    context.restore();
  }
  context.restore();
}

/**
 * @param {number} x From the canvas's left edge, in CSS pixels.
 * @param {number} width
 * @returns {number} How far through the game that is. At the edges it is below 0 or above 1.
 */
export function placeAt(x, width) {
  return (x - MARGIN) / (width - 2 * MARGIN);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{ x: number, y: number }[]} points
 * @param {number} floor
 */
function paintStack(context, points, floor) {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  context.strokeStyle = COLOURS.stack;
  context.lineWidth = 1.5;
  context.lineJoin = "round";
  context.stroke();
  context.lineTo(points.at(-1)?.x ?? 0, floor);
  context.fillStyle = `${COLOURS.stack}40`;
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Column} column
 * @param {number} x
 * @param {number} middle Rows sent go up from here, and rows received down.
 * @param {number} most
 */
function paintAttack(context, { sent, received }, x, middle, most) {
  /** @param {number} rows One spike must not make all other attacks too small to see. */
  const length = (rows) => (ATTACK_HEIGHT / 2) * Math.sqrt(rows / Math.max(most, 4));
  context.fillStyle = COLOURS.sent;
  context.fillRect(x - 1.5, middle, 3, -length(sent));
  context.fillStyle = COLOURS.received;
  context.fillRect(x - 1.5, middle, 3, length(received));
}

// The look of one cell, on a grid whose edges fall on whole device pixels.

import { colourOf, GRID, MARKER, patternOf, WELL } from "./palette.js";

/** @import { Point } from "../model/shapes.js" */

/** @typedef {[x: number, y: number, width: number, height: number]} Box */

const GHOST_OPACITY = 0.2;

export class Grid {
  #context;
  #size;
  #gap;
  #edge;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} columns How many cells span the canvas.
   */
  constructor(context, columns) {
    this.#context = context;
    this.#size = context.canvas.width / columns;
    this.#gap = Math.max(1, Math.round(this.#size / 32));
    this.#edge = Math.max(1, Math.round(this.#size / 11));
  }

  /** @param {Point} cell */
  empty(cell) {
    const [x, y, width, height] = this.#box(cell);
    this.#fill(GRID, [x, y, width + this.#gap, height + this.#gap]);
    this.#fill(WELL, [x, y, width, height]);
  }

  /**
   * @param {Point} cell
   * @param {number} shape
   */
  block(cell, shape) {
    const [x, y, width, height] = this.#box(cell);
    const edge = this.#edge;
    this.#fill(colourOf(shape), [x, y, width, height]);
    this.#fill("#ffffff66", [x, y, width, edge]);
    this.#fill("#ffffff2e", [x, y + edge, edge, height - 2 * edge]);
    this.#fill("#00000024", [x + width - edge, y + edge, edge, height - 2 * edge]);
    this.#fill("#0000004d", [x, y + height - edge, width, edge]);
    const pattern = patternOf(shape);
    if (pattern) this.#stamp(pattern, [x, y, width, height]);
  }

  /**
   * @param {Point} cell
   * @param {number} shape
   */
  ghost(cell, shape) {
    const [x, y, width, height] = this.#box(cell);
    const edge = this.#edge;
    this.#fill(colourOf(shape), [x, y, width, height]);
    this.#context.globalAlpha = 1 - GHOST_OPACITY;
    this.#fill(WELL, [x + edge, y + edge, width - 2 * edge, height - 2 * edge]);
    this.#context.globalAlpha = 1;
  }

  /**
   * A ringed dot, which shows on a block and on an empty cell alike.
   *
   * @param {Point} cell
   */
  marker(cell) {
    const [x, y, width, height] = this.#box(cell);
    const context = this.#context;
    context.beginPath();
    context.arc(x + width / 2, y + height / 2, width / 5, 0, 2 * Math.PI);
    context.fillStyle = MARKER;
    context.fill();
    context.lineWidth = this.#edge;
    context.strokeStyle = WELL;
    context.stroke();
  }

  /**
   * @param {string[]} pattern
   * @param {Box} box
   */
  #stamp(pattern, [x, y, width, height]) {
    const dot = Math.max(1, Math.round(width / 9));
    const left = x + Math.round((width - dot * pattern.length) / 2);
    const top = y + Math.round((height - dot * pattern.length) / 2);
    for (const [row, marks] of pattern.entries()) {
      for (const { index, 0: run } of marks.matchAll(/#+/g)) {
        this.#fill("#000000b0", [left + index * dot, top + row * dot, run.length * dot, dot]);
      }
    }
  }

  /**
   * @param {Point} cell
   * @returns {Box} The cell without the grid lines to its right and below it.
   */
  #box({ x, y }) {
    const left = Math.round(x * this.#size);
    const top = Math.round(y * this.#size);
    const right = Math.round((x + 1) * this.#size) - this.#gap;
    const bottom = Math.round((y + 1) * this.#size) - this.#gap;
    return [left, top, right - left, bottom - top];
  }

  /**
   * @param {string} colour
   * @param {Box} box
   */
  #fill(colour, box) {
    this.#context.fillStyle = colour;
    this.#context.fillRect(...box);
  }
}

// A board that any page can mount, any number of times. It knows only the state that it is shown.

import { depthOf, paintAbove, paintBoard, paintFlat } from "../draw/board.js";
import { Surface } from "../draw/surface.js";

/** @import { GameState } from "../model/state.js" */

/**
 * @typedef {object} Options
 * @property {boolean} [markReference]
 * @property {boolean} [flat]
 * @property {(context: CanvasRenderingContext2D, top: number) => void} [overlay] Paints over each
 *   canvas, whose first row has the y `top`.
 */

export class Board {
  #well;
  #above;

  /**
   * @param {HTMLCanvasElement} canvas CSS must make it twice as tall as it is wide.
   * @param {HTMLCanvasElement} [above] As wide as the first, for the rows above the board.
   */
  constructor(canvas, above) {
    this.#well = new Surface(canvas);
    this.#above = above && new Surface(above);
  }

  /**
   * @param {Readonly<GameState>} game Drawn in the next frame, unless a later state comes first.
   * @param {Options} [options]
   */
  show(game, options) {
    this.#well.draw((context) => {
      (options?.flat ? paintFlat : paintBoard)(context, game, options);
      options?.overlay?.(context, 0);
    });
    this.#above?.draw((context) => {
      paintAbove(context, game);
      options?.overlay?.(context, -depthOf(context));
    });
  }

  /** Call this when the canvas leaves the page, or its pixels stay in memory. */
  unmount() {
    this.#well.close();
    this.#above?.close();
  }
}

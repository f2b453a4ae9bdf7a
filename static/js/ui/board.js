// A board that any page can mount, any number of times. It knows only the state that it is shown.

import { paintAbove, paintBoard, paintFlat } from "../draw/board.js";
import { Surface } from "../draw/surface.js";

/** @import { GameState } from "../model/state.js" */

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
   * @param {{ markReference?: boolean, flat?: boolean }} [options]
   */
  show(game, options) {
    this.#well.draw((context) => (options?.flat ? paintFlat : paintBoard)(context, game, options));
    this.#above?.draw((context) => paintAbove(context, game));
  }

  /** Call this when the canvas leaves the page, or its pixels stay in memory. */
  unmount() {
    this.#well.close();
    this.#above?.close();
  }
}

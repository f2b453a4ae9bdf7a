// The figures beside the board.

import { formatTime } from "../model/pace.js";
import { setText } from "./dom.js";

/** @import { Snapshot } from "../session/session.js" */

const CLOCK_MS = 100;

export class Totals {
  /** @type {Snapshot | null} */
  #snapshot = null;
  #timer = 0;

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const { game, mode } = snapshot;
    this.#snapshot = snapshot;
    setText("score", game.score.toLocaleString());
    setText("rows", mode.goal ? `${game.lines}/${mode.goal}` : game.lines.toLocaleString());
    setText("level", String(game.level));
    this.#showPace();
  }

  #showPace() {
    if (!this.#snapshot) return;
    const { phase, pace } = this.#snapshot;
    const now = performance.now();
    setText("time", formatTime(pace.elapsed(now), 1));
    setText("speed", pace.piecesPerSecond(now).toFixed(2));
    clearTimeout(this.#timer);
    if (phase === "playing") this.#timer = setTimeout(() => this.#showPace(), CLOCK_MS);
  }
}

// The figures beside the board.

import { formatTime } from "../model/pace.js";
import { byId, setText } from "./dom.js";

/** @import { Snapshot } from "../session/snapshot.js" */

const CLOCK_MS = 100;

export class Totals {
  /** @type {Snapshot | null} */
  #snapshot = null;
  #timer = 0;

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const { game, mode } = snapshot;
    this.#snapshot = snapshot;
    setFigure("score", game.score.toLocaleString());
    setFigure("rows", mode.goal ? `${game.lines}/${mode.goal}` : game.lines.toLocaleString());
    setFigure("level", String(game.level));
    this.#showPace();
  }

  #showPace() {
    if (!this.#snapshot) return;
    const { phase, pace } = this.#snapshot;
    const now = performance.now();
    setFigure("time", formatTime(pace.elapsed(now), 1));
    setFigure("speed", pace.piecesPerSecond(now).toFixed(2));
    clearTimeout(this.#timer);
    if (phase === "playing") this.#timer = setTimeout(() => this.#showPace(), CLOCK_MS);
  }
}

/**
 * @param {string} id
 * @param {string} text The style sheet shrinks it only if it is too long for its panel.
 */
function setFigure(id, text) {
  setText(id, text);
  byId(id).style.setProperty("--length", String(text.length));
}

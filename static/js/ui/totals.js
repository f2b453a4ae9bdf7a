// The figures beside the board.

import { clockOf, rowsFigure } from "../model/goal.js";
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
    const [label, rows] = rowsFigure(game, mode.goal);
    setText("rows-label", label);
    setFigure("rows", rows);
    setFigure("level", String(game.level));
    this.#showPace();
  }

  #showPace() {
    if (!this.#snapshot) return;
    const { phase, mode, pace } = this.#snapshot;
    const now = performance.now();
    const [label, ms] = clockOf(pace.elapsed(now), mode.goal);
    setText("time-label", label);
    setFigure("time", formatTime(ms, 1));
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

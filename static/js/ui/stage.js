// The board and its surroundings: next piece, totals and the debug overlay.

import { paintBoard } from "../draw/board.js";
import { paintPreview } from "../draw/preview.js";
import { Surface } from "../draw/surface.js";
import { letterOf } from "../shapes.js";
import { NO_GAME } from "../state.js";
import { byId, canvasById, setText } from "./dom.js";
import { showIncoming } from "./meter.js";

/** @import { Snapshot } from "../session.js" */
/** @import { Piece } from "../shapes.js" */

export class Stage {
  #root = byId("stage");
  #board = new Surface(canvasById("board"));
  #next = new Surface(canvasById("next"));
  #rival = new Surface(canvasById("rival-board"));
  #debug = byId("debug");
  #game = NO_GAME;

  /** @param {Snapshot} snapshot */
  show({ phase, mode, game, other }) {
    document.body.classList.toggle("versus", mode.opponent !== null);
    this.#game = game;
    this.#root.hidden = phase === "start";
    this.#root.inert = phase !== "playing";
    // Only a game's first message tells; until then the panels stay put, so nothing jumps.
    if (game.live) document.body.classList.toggle("no-extras", !game.extras);
    byId("score").textContent = game.score.toLocaleString();
    byId("rows").textContent = game.lines.toLocaleString();
    setText("rival-name", mode.opponentName);
    showIncoming(byId("incoming"), game.incoming);
    showIncoming(byId("rival-incoming"), other.incoming);
    this.#rival.draw((context) => paintBoard(context, other));
    this.#showNext();
    this.#showBoard();
  }

  toggleDebug() {
    this.#debug.hidden = !this.#debug.hidden;
    this.#showBoard();
  }

  #showNext() {
    const { next } = this.#game;
    byId("next").setAttribute("aria-label", `Next piece: ${next ? letterOf(next) : "none"}`);
    this.#next.draw((context) => next && paintPreview(context, next));
  }

  #showBoard() {
    const game = this.#game;
    const markReference = !this.#debug.hidden;
    this.#debug.textContent = game.live ? describe(game.live) : "No piece";
    this.#board.draw((context) => paintBoard(context, game, { markReference }));
  }
}

/**
 * @param {Piece} piece
 * @returns {string}
 */
function describe({ shape, orientation, x, y, drop }) {
  return [
    `Shape ${letterOf(shape)} (${shape})`,
    `Orientation ${orientation}`,
    `X ${x}  Y ${y}`,
    `Drop ${drop}`,
  ].join("\n");
}

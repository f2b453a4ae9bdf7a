// The boards and their surroundings: held and coming pieces, totals and the debug overlay.

import { paintPreview, paintQueue } from "../draw/preview.js";
import { Surface } from "../draw/surface.js";
import { letterOf } from "../model/shapes.js";
import { NO_GAME } from "../model/state.js";
import { isUnderWay } from "../session/snapshot.js";
import { Board } from "./board.js";
import { byId, canvasById, setText } from "./dom.js";
import { showIncoming } from "./meter.js";
import { showLabel } from "./player-label.js";
import { Totals } from "./totals.js";

/** @import { GameState } from "../model/state.js" */
/** @import { Snapshot } from "../session/snapshot.js" */

/** @type {Record<Snapshot["client"], string>} */
const CLIENTS = {
  timed: "Timed: the page's engine",
  asked: "Thin: as the link asks",
  "no-engine": "Thin: engine not loaded",
  "other-engine": "Thin: engine is outdated",
};

export class Stage {
  #root = byId("stage");
  #board = new Board(canvasById("board"), canvasById("above"));
  #next = new Surface(canvasById("next"));
  #hold = new Surface(canvasById("hold"));
  #rival = new Board(canvasById("rival-board"));
  #debug = byId("debug");
  #totals = new Totals();
  #showsKeys = false;

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const { phase, mode, game } = snapshot;
    this.#root.hidden = phase === "start";
    this.#root.inert = phase !== "playing";
    this.#showsKeys &&= isUnderWay(snapshot);
    this.#root.classList.toggle("helping", this.#showsKeys);
    const { classList } = document.body;
    classList.toggle("versus", mode.opponent !== null);
    classList.toggle("modern", game.live ? game.modern : mode.modern);
    // Only a game's first message tells; until then the panels stay put, so nothing jumps.
    if (game.live || phase === "start") classList.toggle("no-extras", !!game.live && !game.extras);
    this.#totals.show(snapshot);
    // A pause is not time to think.
    const visible = phase === "paused" ? { ...NO_GAME, modern: game.modern } : game;
    const debugging = !this.#debug.hidden;
    this.#showPieces(visible);
    this.#board.show(visible, { markReference: debugging });
    if (debugging) setText("debug", describe(snapshot));
    if (mode.opponent) this.#showRival(snapshot);
  }

  /** Beside the board, for the rest of this game. */
  toggleKeys() {
    this.#showsKeys = !this.#showsKeys;
  }

  toggleDebug() {
    this.#debug.hidden = !this.#debug.hidden;
    this.#root.classList.toggle("debugging", !this.#debug.hidden);
  }

  /** @param {Readonly<GameState>} game */
  #showPieces({ next, queue, hold, canHold, modern }) {
    const coming = modern ? queue.map(letterOf).join(", ") : next && letterOf(next);
    byId("next").ariaLabel = `Next ${modern ? "pieces" : "piece"}: ${coming || "none"}`;
    this.#next.draw((context) => {
      if (modern) paintQueue(context, queue);
      else if (next) paintPreview(context, next);
    });
    byId("hold").ariaLabel = `Held piece: ${hold ? letterOf(hold) : "none"}`;
    byId("hold").classList.toggle("spent", !canHold);
    this.#hold.draw((context) => paintQueue(context, hold ? [hold] : []));
  }

  /** @param {Snapshot} snapshot */
  #showRival({ mode, game, other }) {
    showLabel(byId("rival-name"), { name: other.name ?? mode.opponentName, guest: other.guest });
    setText("rival-notice", other.reconnecting && !game.event ? "Reconnecting…" : "");
    showIncoming(byId("incoming"), game);
    showIncoming(byId("rival-incoming"), other);
    this.#rival.show(other);
  }
}

/**
 * @param {Snapshot} snapshot
 * @returns {string}
 */
function describe({ game: { live, facing }, roundTrip, client, corrections }) {
  if (!live) return "No piece";
  return [
    `Shape ${letterOf(live.shape)} (${live.shape})`,
    `Orientation ${live.orientation}`,
    ...(facing === null ? [] : [`Facing ${facing}`]),
    `X ${live.x}  Y ${live.y}`,
    `Drop ${live.drop}`,
    `Round trip ${roundTrip === null ? "?" : `${roundTrip.toFixed(1)} ms`}`,
    CLIENTS[client],
    ...(client === "timed" ? [`Corrections ${corrections}`] : []),
  ].join("\n");
}

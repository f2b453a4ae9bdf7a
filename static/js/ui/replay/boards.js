// The chosen game's board with its pieces, totals and debug overlay, and the opponent's board.

import { placementsOf } from "../../draw/placements.js";
import { paintPreview, paintQueue } from "../../draw/preview.js";
import { Surface } from "../../draw/surface.js";
import { rowsFigure } from "../../model/goal.js";
import { letterOf } from "../../model/shapes.js";
import { Board } from "../board.js";
import { byId, canvasById, inputById, setText } from "../dom.js";
import { showIncoming } from "../meter.js";

/** @import { Scene } from "../../draw/placements.js" */
/** @import { GameState } from "../../model/state.js" */
/** @import { Viewing } from "../../session/replay/viewing.js" */

/** @type {Record<string, string>} */
const ENDINGS = {
  gameover: "Game over",
  finished: "Finished",
  win: "Won",
  "opponent-left": "The opponent left",
  aborted: "A server was lost",
  left: "The player left",
};

export class Boards {
  #board = new Board(canvasById("board"), canvasById("above"));
  #rival = new Board(canvasById("rival-board"), canvasById("rival-above"));
  #next = new Surface(canvasById("next"));
  #hold = new Surface(canvasById("hold"));

  /**
   * @param {Viewing} viewing
   * @param {Scene | null} scene Shown in place of the chosen game's board and pieces.
   */
  show({ playback: { recording, moment }, rival, rivalMoment }, scene) {
    const game = recording.stateAt(moment);
    const debugging = inputById("debugging").checked;
    document.body.classList.toggle("modern", game.modern);
    document.body.classList.toggle("versus", rival !== null);
    const shown = scene?.game ?? game;
    this.#board.show(shown, { markReference: debugging, overlay: placementsOf(scene) });
    this.#showPieces(shown);
    showIncoming(byId("incoming"), shown);
    setText("state", scene ? "" : stateOf(game));
    setText("score", game.score.toLocaleString());
    const [label, rows] = rowsFigure(game);
    setText("rows-label", label);
    setText("rows", rows);
    setText("level", String(game.level));
    setText("pieces", recording.piecesAt(moment).toLocaleString());
    byId("debug").hidden = !debugging;
    setText("debug", describe(shown));
    if (!rival) return;
    const other = rival.recording.stateAt(rivalMoment);
    this.#rival.show(other);
    showIncoming(byId("rival-incoming"), other);
    setText("rival-state", stateOf(other));
  }

  /** @param {Readonly<GameState>} game */
  #showPieces({ next, queue, hold, canHold, modern }) {
    byId("next").ariaLabel = `Next: ${(modern ? queue : [next ?? 0]).map(letterOf).join(", ")}`;
    this.#next.draw((context) => {
      if (modern) paintQueue(context, queue);
      else if (next) paintPreview(context, next);
    });
    byId("hold").ariaLabel = `Held piece: ${hold ? letterOf(hold) : "none"}`;
    byId("hold").classList.toggle("spent", !canHold);
    this.#hold.draw((context) => paintQueue(context, hold ? [hold] : []));
  }
}

/** @param {Readonly<GameState>} game */
function stateOf({ event, paused, incoming }) {
  if (event) return ENDINGS[event] ?? "Ended";
  if (paused) return "The player paused";
  return incoming ? `${incoming.toLocaleString()} incoming` : "";
}

/** @param {Readonly<GameState>} game */
function describe({ live, facing }) {
  if (!live) return "No piece";
  return [
    `Shape ${letterOf(live.shape)} (${live.shape})`,
    `Orientation ${live.orientation}`,
    ...(facing === null ? [] : [`Facing ${facing}`]),
    `X ${live.x}`,
    `Y ${live.y}`,
    `Drop ${live.drop}`,
  ]
    .map((fact) => fact.replaceAll(" ", "\u00a0"))
    .join("  ");
}

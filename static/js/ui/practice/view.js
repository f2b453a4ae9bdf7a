// The practice page's board, with the held and coming pieces, the totals and the waiting rows.

import { placementsOf } from "../../draw/placements.js";
import { paintQueue } from "../../draw/preview.js";
import { Surface } from "../../draw/surface.js";
import { letterOf } from "../../model/shapes.js";
import { Board } from "../board.js";
import { byId, canvasById, setText } from "../dom.js";
import { showIncoming } from "../meter.js";

/** @import { Scene } from "../../draw/placements.js" */
/** @import { Practice } from "../../session/practice/practice.js" */

export class View {
  #board = new Board(canvasById("board"), canvasById("above"));
  #next = new Surface(canvasById("next"));
  #hold = new Surface(canvasById("hold"));

  /**
   * @param {Practice} practice
   * @param {Scene | null} scene Shown in place of its game.
   */
  show(practice, scene) {
    const { canUndo, canRedo } = practice;
    const { game } = scene ?? practice;
    const { modern, next, hold } = game;
    const queue = modern || !next ? game.queue : [next];
    document.body.classList.toggle("modern", modern);
    this.#board.show(game, { overlay: placementsOf(scene) });
    this.#next.draw((context) => paintQueue(context, queue));
    this.#hold.draw((context) => paintQueue(context, hold ? [hold] : []));
    byId("next").ariaLabel = `Next pieces: ${queue.map(letterOf).join(", ")}`;
    byId("hold").ariaLabel = `Held piece: ${hold ? letterOf(hold) : "none"}`;
    byId("hold").classList.toggle("spent", !game.canHold);
    showIncoming(byId("incoming"), game);
    setText("score", game.score.toLocaleString("en"));
    setText("rows", String(game.lines));
    setText("ending", game.event && game.live ? "Topped out. Undo or restart." : "");
    byId("undo").ariaDisabled = String(!canUndo);
    byId("redo").ariaDisabled = String(!canRedo);
  }
}

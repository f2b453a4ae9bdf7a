// The watch page's large board, and the facts beside it.

import { boardOf, ratesOf } from "../model/results.js";
import { replayAddress, scoresAddress } from "../net/api.js";
import { Board } from "./board.js";
import { statusOf } from "./captions.js";
import { byId, canvasById, figure, setText } from "./dom.js";

/** @import { Result } from "../model/results.js" */
/** @import { Sight } from "../session/watched.js" */

export class Enlarged {
  #board = new Board(canvasById("big-board"));

  /**
   * @param {Sight} sight
   * @param {Result | null} result The server's record, once the game has ended.
   */
  show(sight, result) {
    const { name, score, lines, event } = result ?? sight.game;
    setText("big-name", name ?? "");
    setText("big-status", statusOf({ ...sight, game: { ...sight.game, event } }));
    setText("big-score", score.toLocaleString());
    setText("big-rows", lines.toLocaleString());
    byId("big-opponent").hidden = !sight.opponent || Boolean(event);
    // A game that ended before the watcher came has no board to show but in its replay.
    byId("big").classList.toggle("past", result !== null && !sight.game.live);
    this.#board.show(sight.game);
    byId("big-result").hidden = !result;
    if (result) showResult(result);
  }
}

/** @param {Result} result */
function showResult(result) {
  const rank = result.name !== null && result.standing?.best ? result.standing : null;
  byId("big-rates").replaceChildren(...ratesOf(result).map(figure));
  setText("big-rank", rank ? `#${rank.rank} on the ${boardOf(rank)}` : "");
  byId("big-rank").setAttribute("href", scoresAddress(result));
  byId("big-rank").hidden = !rank;
  byId("big-replay").setAttribute("href", replayAddress(result.id));
  byId("big-replay").hidden = !result.replay;
}

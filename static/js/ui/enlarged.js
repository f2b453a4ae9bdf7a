// The watch page's large boards, and the facts beside them.

import { boardOf, ratesOf } from "../model/results.js";
import { replayAddress, scoresAddress } from "../net/api.js";
import { Board } from "./board.js";
import { linkTo, statusOf } from "./captions.js";
import { byId, canvasById, figure, setText } from "./dom.js";
import { showIncoming } from "./meter.js";

/** @import { Result } from "../model/results.js" */
/** @import { Sight } from "../session/watched.js" */
/** @import { WatchedMatch } from "../session/watched-match.js" */

class Side {
  #id;
  #board;

  /** @param {string} id The start of the ids of its parts. */
  constructor(id) {
    this.#id = id;
    this.#board = new Board(canvasById(`${id}-board`));
  }

  /**
   * @param {Sight} sight
   * @param {Result | null} result
   */
  show(sight, result) {
    const { name, score, lines, event } = result ?? sight.game;
    setText(`${this.#id}-name`, name ?? "");
    setText(`${this.#id}-status`, statusOf({ ...sight, game: { ...sight.game, event } }));
    setText(`${this.#id}-score`, score.toLocaleString());
    setText(`${this.#id}-rows`, lines.toLocaleString());
    byId(`${this.#id}-side`).classList.toggle("won", event === "win");
    showIncoming(byId(`${this.#id}-incoming`), sight.game.incoming);
    this.#board.show(sight.game);
  }
}

export class Enlarged {
  #own = new Side("big");
  #rival = new Side("rival");

  /** @param {WatchedMatch} match */
  show({ id, sights: [own, rival], result }) {
    if (own) this.#own.show(own, result);
    if (rival) this.#rival.show(rival, null);
    byId("rival-side").hidden = !rival;
    byId("big").classList.toggle("match", Boolean(rival));
    byId("big").classList.toggle("boardless", result !== null && !own?.game.live);
    byId("big-link").setAttribute("href", linkTo(id));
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

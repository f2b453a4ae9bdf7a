// The watch page's large boards, and the facts beside them.

import { rowsFigure } from "../model/goal.js";
import { boardOf, formatOutcome, ratesOf, titleOfGame } from "../model/results.js";
import { replayAddress, scoresAddress } from "../net/api.js";
import { Board } from "./board.js";
import { linkTo, namelessOf, statusOf } from "./captions.js";
import { byId, canvasById, figure, setText } from "./dom.js";
import { showIncoming } from "./meter.js";
import { showLabel } from "./player-label.js";

/** @import { Result } from "../model/results.js" */
/** @import { Side, WatchedMatch } from "../session/watched-match.js" */

const WINS = ["win", "opponent-left"];

class SideView {
  #id;
  #board;

  /** @param {string} id The start of the ids of its parts. */
  constructor(id) {
    this.#id = id;
    this.#board = new Board(canvasById(`${id}-board`));
  }

  /**
   * @param {Side} side
   * @param {Side} [other]
   */
  show({ id, sight, result }, other) {
    const { name, guest, score, lines, event } = result ?? sight.game;
    const shown = name ?? (other ? namelessOf(id, other.id) : "");
    showLabel(byId(`${this.#id}-name`), { name: shown, guest, owned: result?.owned ?? false });
    setText(`${this.#id}-status`, statusOf({ ...sight, game: { ...sight.game, event } }));
    setText(`${this.#id}-score`, score.toLocaleString());
    const [label, rows] = rowsFigure({ lines, remaining: sight.game.remaining });
    setText(`${this.#id}-rows-label`, label);
    setText(`${this.#id}-rows`, rows);
    byId(`${this.#id}-rates`).replaceChildren(...(result ? ratesOf(result).map(figure) : []));
    byId(`${this.#id}-side`).classList.toggle("won", WINS.includes(event ?? ""));
    showIncoming(byId(`${this.#id}-incoming`), sight.game);
    this.#board.show(sight.game);
  }
}

export class Enlarged {
  #own = new SideView("big");
  #rival = new SideView("rival");

  /** @param {WatchedMatch} match */
  show({ sides: [own, rival] }) {
    if (!own) return;
    const { id, sight, result } = own;
    this.#own.show(own, rival);
    if (rival) this.#rival.show(rival, own);
    byId("rival-side").hidden = !rival;
    byId("big").classList.toggle("match", Boolean(rival));
    byId("big").classList.toggle("boardless", sight.trouble !== null && !sight.game.live);
    byId("big").classList.toggle("on-record", result !== null);
    byId("big-link").setAttribute("href", linkTo(id));
    byId("big-result").hidden = !result;
    if (result) showResult(result);
  }
}

/** @param {Result} result */
function showResult(result) {
  const outcome = result.match ? [] : [figure([titleOfGame(result), formatOutcome(result)])];
  byId("big-outcome").replaceChildren(...outcome);
  const rank = result.name !== null && result.standing?.best ? result.standing : null;
  setText("big-rank", rank ? `#${rank.rank} on the ${boardOf(rank)}` : "");
  byId("big-rank").setAttribute("href", scoresAddress(result));
  byId("big-rank").hidden = !rank;
  byId("big-replay").setAttribute("href", replayAddress(result.id));
  byId("big-replay").hidden = !result.replay;
}

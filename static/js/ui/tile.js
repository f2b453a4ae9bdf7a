// One running game on the watch page's wall.

import { rowsFigure } from "../model/goal.js";
import { FollowedGame } from "../session/watched.js";
import { Board } from "./board.js";
import { linkTo, namelessOf, statusOf } from "./captions.js";
import { element, setText, styled } from "./dom.js";
import { showIncoming } from "./meter.js";
import { showLabel } from "./player-label.js";

export class Tile {
  #name = styled("span", "who");
  #caption = element("span");
  #meter = styled("span", "meter");
  #canvas = document.createElement("canvas");
  #board = new Board(this.#canvas);
  button = styled(
    "button",
    "tile",
    this.#name,
    styled("span", "frame", this.#canvas, this.#meter),
    this.#caption,
  );

  /**
   * @param {string} id
   * @param {{ onChoose: (id: string) => void, onOpponent: () => void }} listener
   */
  constructor(id, { onChoose, onOpponent }) {
    const link = element("a", id.slice(0, 6));
    link.setAttribute("href", linkTo(id));
    link.setAttribute("aria-label", `Link to game ${link.textContent}`);
    this.button.addEventListener("click", () => onChoose(id));
    this.element = element("div", this.button, link);
    /** @type {string | null} */
    this.opponent = null;
    /** @type {FollowedGame} */
    this.game = new FollowedGame(id, () => {
      this.#show();
      if (this.opponent === this.game.sight.opponent) return;
      this.opponent = this.game.sight.opponent;
      onOpponent();
    });
    this.#show();
  }

  close() {
    this.game.stop();
    this.#board.unmount();
  }

  #show() {
    const { game, opponent, trouble } = this.game.sight;
    const playing = game.live && !game.event && !game.paused && !game.reconnecting && !trouble;
    const name = game.name ?? (game.live ? namelessOf(this.game.id, opponent) : "");
    showLabel(this.#name, { name, guest: game.guest });
    setText(this.#caption, playing ? rowsFigure(game).join(": ") : statusOf(this.game.sight));
    showIncoming(this.#meter, game);
    this.#board.show(game);
  }
}

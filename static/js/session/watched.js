// The two uses of a `/snoop` socket: listing the running games, and following one.

import { fold, NO_GAME } from "../model/state.js";
import { Connection } from "../net/connection.js";
import { Uplink } from "../net/uplink.js";

/** @import { GameState } from "../model/state.js" */

/**
 * @typedef {object} Sight
 * @property {Readonly<GameState>} game
 * @property {string | null} opponent The id of the other game of a match.
 * @property {"gone" | "unknown" | "lost" | null} trouble The game is not running, it is not on record
 *   either, or the socket closed.
 */

const LIST_INTERVAL_MS = 1000;

const snoopAddress = () => new URL("snoop", location.href);

/**
 * Keeps asking, and reconnects by itself.
 *
 * @param {(ids: string[] | null) => void} onList Newest first; `null` while there is no server.
 */
export function listGames(onList) {
  let timer = 0;
  const ask = () => uplink.send("?");
  /** @type {Uplink} */
  const uplink = new Uplink({
    address: snoopAddress,
    onOpen: ask,
    onText(text) {
      onList(JSON.parse(text).alive);
      clearTimeout(timer);
      timer = setTimeout(ask, LIST_INTERVAL_MS);
    },
    onDown: () => onList(null),
  });
}

export class FollowedGame {
  /** @type {Sight} */
  sight = { game: NO_GAME, opponent: null, trouble: null };
  #onChange;
  /** @type {Connection | null} */
  #connection = null;

  /**
   * @param {string} id
   * @param {() => void} onChange
   */
  constructor(id, onChange) {
    this.id = id;
    this.#onChange = onChange;
    this.#follow();
  }

  /**
   * Follows the game again if it was lost from sight. `aborted` may only have meant that this server
   * could not hear the game's for a while.
   *
   * @param {string[]} running
   */
  resume(running) {
    const { trouble, game } = this.sight;
    const seemsOver = trouble === "gone" || game.event === "aborted";
    if (trouble === "lost" || (seemsOver && running.includes(this.id))) this.#follow();
  }

  stop() {
    this.#connection?.close();
  }

  #follow() {
    this.stop();
    const listener = {
      // Quoted, so that an id of "?" in the page's address is not taken for a question.
      onOpen: () => this.#connection?.send(JSON.stringify(this.id.slice(0, 64))),
      onText: (/** @type {string} */ text) => this.#hear(text),
      onFailure: () => this.#see({ ...this.sight, trouble: "lost" }),
    };
    this.#connection = new Connection(snoopAddress(), listener, false);
  }

  /** @param {string} text */
  #hear(text) {
    const message = JSON.parse(text);
    const { game, opponent } = this.sight;
    if (message.error || message.event) this.stop();
    this.#see({
      game: fold(game, message),
      opponent: message.opponent ?? opponent,
      trouble: message.error ? "gone" : null,
    });
  }

  /** @param {Sight} sight */
  #see(sight) {
    this.sight = sight;
    this.#onChange();
  }
}

// What a page knows of its party, kept up to date from the lobby socket.

import { foldSeat } from "../model/party.js";
import { PartyLink } from "../net/party.js";

/** @import { BoardKeys, Lobby, Seat, You } from "../model/party.js" */

/**
 * @typedef {object} PartyMessage
 * @property {Lobby} [party]
 * @property {You} [you]
 * @property {BoardKeys[]} [boards]
 * @property {Record<string, Partial<BoardKeys>>} [changes] By seat.
 * @property {string} [error]
 */

export class Party {
  /** @type {Lobby | null} */
  lobby = null;
  /** @type {You} */
  you = { name: null, ticket: null, host: false };
  /** @type {Seat[]} Of the latest round. A seat that has not changed stays the same object. */
  seats = [];
  isConnected = false;
  /** The answer to the last command, if it was refused. */
  error = "";
  /** @type {{ why: string, words: string } | null} */
  ending = null;
  #link;
  #listener;

  /**
   * @param {string} code
   * @param {() => object} greeting
   * @param {{ onChange: () => void, onBoards: () => void }} listener
   */
  constructor(code, greeting, listener) {
    this.code = code;
    this.#listener = listener;
    this.#link = new PartyLink(code, {
      greeting,
      onMessage: (message) => this.#receive(message),
      onDown: () => this.#disconnect(null),
      onEnd: (why, words) => this.#disconnect({ why, words }),
    });
  }

  /** This page's own entry among the members. */
  get me() {
    return this.lobby?.members.find(({ name }) => name === this.you.name) ?? null;
  }

  /** @param {object | string} command */
  send(command) {
    this.#link.send(command);
    this.complain("");
  }

  /** @param {string} error */
  complain(error) {
    this.error = error;
    this.#listener.onChange();
  }

  close() {
    this.#link.close();
  }

  /** @param {PartyMessage} message */
  #receive({ party, you, boards, changes, error }) {
    if (boards) this.seats = boards.map((keys) => foldSeat(undefined, keys));
    for (const [seat, keys] of Object.entries(changes ?? {})) {
      this.seats[Number(seat)] = foldSeat(this.seats[Number(seat)], keys);
    }
    if (boards || changes) this.#listener.onBoards();
    if (!party && !you && !error) return;
    this.lobby = party ?? this.lobby;
    this.you = you ?? this.you;
    this.isConnected ||= Boolean(you);
    this.complain(error ?? this.error);
  }

  /** @param {Party["ending"]} ending */
  #disconnect(ending) {
    this.isConnected = false;
    this.ending = ending;
    this.#listener.onChange();
  }
}

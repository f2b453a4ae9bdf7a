// What a page knows of its party, kept up to date from the lobby socket.

import { foldSeat } from "../model/party.js";
import { failureOf } from "../net/connection.js";
import { Uplink } from "../net/uplink.js";

/** @import { BoardKeys, Lobby, Seat, You } from "../model/party.js" */

/**
 * @typedef {object} PartyMessage
 * @property {Lobby} [party]
 * @property {You} [you]
 * @property {BoardKeys[]} [boards]
 * @property {Record<string, Partial<BoardKeys>>} [changes] By seat.
 * @property {string[]} [removed]
 * @property {string} [error]
 * @property {string} [closed]
 */

/** The server sends something every 2 s, but a cluster may hold it up for 8 s and lose nothing. */
const SILENCE_MS = 10_000;
const [UNAUTHORIZED, FORBIDDEN, NOT_FOUND] = [401, 403, 404];

export class Party {
  /** @type {Lobby | null} */
  lobby = null;
  /** @type {You} */
  you = { name: null, ticket: null, host: false };
  /** @type {Seat[]} Of the latest round. A seat that has not changed stays the same object. */
  seats = [];
  /** @type {string[]} As the host last asked for them. */
  removed = [];
  isConnected = false;
  /** The answer to the last command, if it was refused. */
  error = "";
  /** @type {{ why: string, words: string } | null} */
  ending = null;
  /** @type {Uplink} */
  #link;
  #greeting;
  #listener;

  /**
   * @param {string} code
   * @param {() => object} greeting
   * @param {{ onChange: () => void, onBoards: () => void }} listener
   */
  constructor(code, greeting, listener) {
    this.code = code;
    this.#listener = listener;
    this.#greeting = greeting;
    this.#link = this.#open();
  }

  /** This page's own entry among the members. */
  get me() {
    return this.lobby?.members.find(({ name }) => name === this.you.name) ?? null;
  }

  /** @param {object | string} command */
  send(command) {
    this.#link.send(JSON.stringify(command));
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

  /** Greets the party again, on a socket with the browser's present key. */
  reopen() {
    this.close();
    this.#link = this.#open();
    this.#disconnect(null);
  }

  #open() {
    const path = `api/parties/${encodeURIComponent(this.code || "-")}/lobby`;
    const link = new Uplink({
      address: () => new URL(path, location.href),
      onOpen: () => this.#link.send(JSON.stringify(this.#greeting())),
      onText: (text) => this.#receive(JSON.parse(text)),
      onDown: () => this.#disconnect(null),
      onRefusal: (response) => this.#readRefusal(response),
    });
    link.expect(SILENCE_MS);
    return link;
  }

  /** @param {PartyMessage} message */
  #receive({ party, you, boards, changes, removed, error, closed }) {
    if (closed === "unreachable") return this.#link.drop();
    if (closed) return this.#disconnect({ why: closed, words: error ?? "" });
    this.#link.expect(SILENCE_MS);
    if (boards) this.seats = boards.map((keys) => foldSeat(undefined, keys));
    for (const [seat, keys] of Object.entries(changes ?? {})) {
      this.seats[Number(seat)] = foldSeat(this.seats[Number(seat)], keys);
    }
    if (boards || changes) this.#listener.onBoards();
    if (!party && !you && !removed && !error && this.isConnected) return;
    this.lobby = party ?? this.lobby;
    this.you = you ?? this.you;
    this.removed = removed ?? this.removed;
    this.isConnected = true;
    this.complain(error ?? this.error);
  }

  /** @param {Response} response */
  async #readRefusal(response) {
    if (response.status === NOT_FOUND) this.#disconnect({ why: "unknown", words: "" });
    if (response.status === UNAUTHORIZED) this.#disconnect({ why: "needs-key", words: "" });
    if (response.status !== FORBIDDEN) return;
    this.#disconnect({ why: "refused", words: (await failureOf(response)).reason ?? "" });
  }

  /** @param {Party["ending"]} ending */
  #disconnect(ending) {
    if (ending) this.close();
    this.isConnected = false;
    this.ending = ending;
    this.#listener.onChange();
  }
}

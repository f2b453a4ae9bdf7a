// A timed game's uplink: it asks for a game until it has a token, and then comes back to that game.

import { rejoinAddress } from "./address.js";
import { failureOf } from "./connection.js";
import { Uplink } from "./uplink.js";

/** @import { Failure } from "./connection.js" */

/**
 * @typedef {object} Listener
 * @property {(text: string) => void} onText
 * @property {(link: "up" | "down" | "stopped") => void} onLink
 * @property {(event: string | null) => void} onGone The token is spent, or no server knows it.
 * @property {(failure: Failure) => void} onFailure This page has no game, and will get none.
 */

const SILENCE_MS = 2000;
/** A new socket would lose its seat in a party's round, so that wait outlasts an outage between servers. */
const PARTY_SILENCE_MS = 10_000;
/** A hidden tab may itself send nothing for a while, so the server also gets this long to answer. */
const ANSWER_MS = 900;
/** A game that is on its way from one server to another is known to neither. */
const HANDOVER_MS = 5000;
const [NOT_FOUND, GONE] = [404, 410];

export class GameLink {
  #listener;
  #uplink;
  #isInParty;
  /** @type {number | null} */
  #heardAt = null;
  /** @type {number | null} */
  #unknownSince = null;
  #awaitsGreeting = false;

  /**
   * @param {URL} address
   * @param {string | null} token
   * @param {Listener} listener
   */
  constructor(address, token, listener) {
    this.token = token;
    this.#listener = listener;
    this.#isInParty = address.searchParams.has("party");
    this.#uplink = new Uplink({
      address: () => (this.token ? rejoinAddress(address, this.token) : address),
      holdsGame: () => this.token !== null,
      onOpen: () => {
        this.#awaitsGreeting = true;
      },
      onText: (text) => this.#hear(text),
      onUp: () => listener.onLink("up"),
      onDown: (failure) => this.#onDown(failure),
      onRefusal: (response) => this.#onRefusal(response),
    });
  }

  /** @param {string} frame A lost one is sent again: a new socket's first message says what arrived. */
  send(frame) {
    if (this.#awaitsGreeting) return;
    this.#uplink.send(frame);
    if (this.#heardAt === null) return;
    const silence = this.#isInParty && !this.token ? PARTY_SILENCE_MS : SILENCE_MS;
    this.#uplink.expect(Math.max(ANSWER_MS, this.#heardAt + silence - performance.now()));
  }

  close() {
    this.#uplink.close();
  }

  /** @param {string} text */
  #hear(text) {
    this.#heardAt = performance.now();
    this.#unknownSince = null;
    this.#awaitsGreeting = false;
    this.#listener.onText(text);
  }

  /** @param {Failure} failure */
  #onDown(failure) {
    const neverHadGame = this.#heardAt === null && !this.token;
    if (neverHadGame || failure.kind === "replaced") this.#fail(failure);
    else this.#listener.onLink(failure.kind === "shutdown" ? "stopped" : "down");
  }

  /** @param {Response} response */
  async #onRefusal(response) {
    if (!this.token) {
      this.close();
      this.#listener.onFailure(await failureOf(response));
    } else if (response.status === GONE || (response.status === NOT_FOUND && !this.#mayTurnUp())) {
      this.close();
      this.#listener.onGone(response.headers.get("Tetris-Event"));
    }
  }

  #mayTurnUp() {
    this.#unknownSince ??= performance.now();
    return this.#heardAt !== null && performance.now() < this.#unknownSince + HANDOVER_MS;
  }

  /** @param {Failure} failure */
  #fail(failure) {
    this.close();
    this.#listener.onFailure(failure);
  }
}

// A timed game's way to its server. It notices silence, and comes back by itself on a new socket.

import { Connection, failureOf, probe } from "./connection.js";

/** @import { Failure } from "./connection.js" */

/**
 * @typedef {object} Listener
 * @property {(text: string) => void} onText
 * @property {(down: boolean, shutdown: boolean) => void} onDown
 * @property {(event: string | null) => void} onGone The token is spent, or no server knows it.
 * @property {(failure: Failure) => void} onFailure There is no game, and there will be none.
 */

const SILENCE_MS = 2000;
/** A hidden tab may itself send nothing for a while, so the server also gets this long to answer. */
const ANSWER_MS = 900;
/** A match must be back within 5 s, so the first tries come quickly. */
const QUICK_TRIES = 30;
const RETRY_MS = { quick: 200, slow: 1000 };
/** Tries overlap, and a browser opens only six connections to a host. */
const OVERLAP = 5;
const REJOIN_TIMEOUT_MS = 3000;
const [NOT_FOUND, GONE, UPGRADE_REQUIRED] = [404, 410, 426];

export class Uplink {
  /** @type {string | null} Until the game has one, a new socket asks for the game again. */
  token = null;
  #address;
  #listener;
  #connection;
  /** @type {Connection[]} Closing one would end the game, so they stay open until the server closes them. */
  #abandoned = [];
  /** When the present socket was opened, if it has yet to answer for the one before. */
  #rejoiningSince = -Infinity;
  #awaitsAnswer = false;
  /** @type {number | null} */
  #heardAt = null;
  #down = false;
  #silenceTimer = 0;
  #retryTimer = 0;

  /**
   * @param {URL} address
   * @param {Listener} listener
   */
  constructor(address, listener) {
    this.#address = address;
    this.#listener = listener;
    this.#connection = this.#open();
  }

  /** @param {string} frame A lost one is sent again: a new socket's first message says what arrived. */
  send(frame) {
    if (this.#awaitsAnswer) return;
    this.#connection.send(frame);
    if (this.#heardAt === null || this.#down) return;
    const wait = Math.max(ANSWER_MS, this.#heardAt + SILENCE_MS - performance.now());
    this.#silenceTimer ||= setTimeout(() => this.#goDown(false), wait);
  }

  close() {
    this.#stopTimers();
    this.#heardAt = null;
    this.#down = false;
    for (const connection of [this.#connection, ...this.#abandoned]) connection.close();
  }

  get #target() {
    return this.token ? new URL(`?rejoin=${this.token}`, this.#address) : this.#address;
  }

  #open() {
    const onText = (/** @type {string} */ text) => this.#hear(text);
    /** @param {Failure} failure */
    const onFailure = (failure) => {
      this.#rejoiningSince = -Infinity;
      if (this.#heardAt === null) this.#listener.onFailure(failure);
      else this.#goDown(failure.kind === "shutdown");
    };
    return new Connection(this.#target, { onText, onFailure }, this.#heardAt === null);
  }

  /** @param {string} text */
  #hear(text) {
    const wasDown = this.#down;
    this.#stopTimers();
    this.#heardAt = performance.now();
    this.#rejoiningSince = -Infinity;
    this.#awaitsAnswer = false;
    this.#down = false;
    if (wasDown) this.#listener.onDown(false, false);
    this.#listener.onText(text);
  }

  /** @param {boolean} shutdown */
  #goDown(shutdown) {
    if (this.#down) return;
    this.#down = true;
    this.#retry(0);
    this.#listener.onDown(true, shutdown);
  }

  /**
   * It asks over HTTP first, because Firefox delays all sockets to a host after failed ones.
   *
   * @param {number} tries
   */
  async #retry(tries) {
    const interval = tries < QUICK_TRIES ? RETRY_MS.quick : RETRY_MS.slow;
    this.#retryTimer = setTimeout(() => this.#retry(tries + 1), interval);
    const rejoining = () => performance.now() - this.#rejoiningSince < REJOIN_TIMEOUT_MS;
    if (rejoining()) return;
    const response = await probe(this.#target, OVERLAP * interval);
    if (!response || !this.#down || rejoining()) return;
    if (response.status === UPGRADE_REQUIRED) this.#reconnect();
    else if (this.token && [NOT_FOUND, GONE].includes(response.status)) {
      this.close();
      this.#listener.onGone(response.headers.get("Tetris-Event"));
    } else if (!this.token && response.status < 500) {
      const failure = await failureOf(response);
      if (this.#down) this.#listener.onFailure(failure);
    }
  }

  #reconnect() {
    if (this.token) this.#connection.abandon();
    else this.#connection.close();
    this.#abandoned.push(this.#connection);
    this.#rejoiningSince = performance.now();
    this.#awaitsAnswer = true;
    this.#connection = this.#open();
  }

  #stopTimers() {
    clearTimeout(this.#silenceTimer);
    clearTimeout(this.#retryTimer);
    this.#silenceTimer = 0;
  }
}

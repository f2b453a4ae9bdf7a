// A page's lobby socket. It notices silence, and comes back by itself for as long as the party lasts.

import { Connection, failureOf, probe } from "./connection.js";

/**
 * @typedef {object} Listener
 * @property {() => object} greeting The first message of each new socket.
 * @property {(message: Record<string, unknown>) => void} onMessage
 * @property {() => void} onDown
 * @property {(why: string, words: string) => void} onEnd Called at most once, and last.
 */

/** The server sends something every 2 s. */
const SILENCE_MS = 5000;
const RETRY_MS = 700;
const PROBE_TIMEOUT_MS = 3000;
const [FORBIDDEN, NOT_FOUND, UPGRADE_REQUIRED] = [403, 404, 426];

export class PartyLink {
  #address;
  #listener;
  /** @type {Connection | null} */
  #connection = null;
  #timer = 0;
  #closed = false;

  /**
   * @param {string} code
   * @param {Listener} listener
   */
  constructor(code, listener) {
    this.#address = new URL(`api/parties/${encodeURIComponent(code || "-")}/lobby`, location.href);
    this.#listener = listener;
    this.#connect();
  }

  /** @param {object | string} command */
  send(command) {
    this.#connection?.send(JSON.stringify(command));
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#connection?.close();
  }

  /** It asks over HTTP first, because Firefox delays all sockets to a host after failed ones. */
  async #connect() {
    const response = await probe(this.#address, PROBE_TIMEOUT_MS);
    const refusal = response?.status === FORBIDDEN ? await failureOf(response) : null;
    if (this.#closed) return;
    if (refusal) return this.#end("refused", refusal.reason ?? "");
    if (response?.status === NOT_FOUND) return this.#end("unknown", "");
    if (response?.status !== UPGRADE_REQUIRED) return this.#retry();
    const listener = {
      onOpen: () => this.send(this.#listener.greeting()),
      onText: (/** @type {string} */ text) => this.#hear(JSON.parse(text)),
      onFailure: () => this.#retry(),
    };
    this.#connection = new Connection(this.#address, listener, false);
    this.#expectMessage();
  }

  /** @param {Record<string, unknown>} message */
  #hear(message) {
    this.#expectMessage();
    if (message.closed === "unreachable") this.#retry();
    else if (message.closed) this.#end(String(message.closed), String(message.error));
    else this.#listener.onMessage(message);
  }

  #expectMessage() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #retry() {
    clearTimeout(this.#timer);
    this.#connection?.close();
    this.#connection = null;
    this.#timer = setTimeout(() => this.#connect(), RETRY_MS);
    this.#listener.onDown();
  }

  /**
   * @param {string} why
   * @param {string} words
   */
  #end(why, words) {
    this.close();
    this.#listener.onEnd(why, words);
  }
}

// A page's lasting way to its server. When a socket fails or falls silent, it comes back on a new one.

import { Connection, probe } from "./connection.js";

/** @import { Failure } from "./connection.js" */

/**
 * @typedef {object} Client
 * @property {() => URL} address Of the next socket.
 * @property {() => void} [onOpen] For each new socket.
 * @property {(text: string) => void} onText
 * @property {(failure: Failure) => void} onDown Once for each outage, and if the first socket fails.
 * @property {() => void} [onUp] The outage is over. The text that shows it follows.
 * @property {(response: Response) => void} [onRefusal] The server has answered a try with a status
 *   below 500. The tries go on unless the uplink is closed.
 * @property {() => boolean} [holdsGame] Whether a close frame would end a game. A socket that was
 *   given up then stays open until the server closes it.
 */

/** A match must be back within 5 s, so the first tries come quickly. */
const QUICK_TRIES = 30;
const RETRY_MS = { quick: 200, slow: 1000 };
/** Tries overlap, and a browser opens only six connections to a host. */
const OVERLAP = 5;
/** How long a new socket has for its first message, before another is tried. */
const GREETING_MS = 3000;
const UPGRADE_REQUIRED = 426;

export class Uplink {
  /** @type {"up" | "down" | "closed"} */
  #state = "up";
  #client;
  #connection;
  /** @type {Connection[]} */
  #abandoned = [];
  /** Until then, a new socket is waited for. */
  #greetingDue = 0;
  /** Sockets that were given up before they answered. Each may still arrive, and displace a later one. */
  #strays = 0;
  #silenceTimer = 0;
  #retryTimer = 0;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    this.#connection = this.#open(true);
  }

  /** @param {string} text It is lost unless a socket is open. */
  send(text) {
    this.#connection.send(text);
  }

  /** @param {number} ms The link counts as down unless a message comes so soon. An earlier call stands. */
  expect(ms) {
    if (this.#state === "up") this.#silenceTimer ||= setTimeout(() => this.drop(), ms);
  }

  /**
   * Counts the link as down. A message on the present socket still brings it back.
   *
   * @param {Failure} [failure]
   */
  drop(failure = { kind: "lost" }) {
    if (this.#state !== "up") return;
    this.#enter("down");
    this.#retry(0);
    this.#client.onDown(failure);
  }

  /** The client hears nothing after this. */
  close() {
    this.#enter("closed");
    for (const connection of [this.#connection, ...this.#abandoned]) connection.close();
  }

  /** @param {boolean} isFirst */
  #open(isFirst) {
    const listener = {
      onOpen: () => this.#client.onOpen?.(),
      onText: (/** @type {string} */ text) => this.#hear(text),
      onFailure: (/** @type {Failure} */ failure) => this.#lose(failure),
    };
    return new Connection(this.#client.address(), listener, isFirst);
  }

  /** @param {string} text */
  #hear(text) {
    const wasDown = this.#state === "down";
    this.#enter("up");
    if (wasDown) this.#client.onUp?.();
    this.#client.onText(text);
  }

  /** @param {Failure} failure */
  #lose(failure) {
    this.#greetingDue = 0;
    const isOwnDoing = failure.kind === "replaced" && this.#strays > 0;
    if (isOwnDoing) this.#strays -= 1;
    this.drop(isOwnDoing ? undefined : failure);
  }

  /**
   * It asks over HTTP first, because Firefox delays all sockets to a host after failed ones.
   *
   * @param {number} tries
   */
  async #retry(tries) {
    const interval = tries < QUICK_TRIES ? RETRY_MS.quick : RETRY_MS.slow;
    this.#retryTimer = setTimeout(() => this.#retry(tries + 1), interval);
    const isWanted = () => this.#state === "down" && performance.now() >= this.#greetingDue;
    if (!isWanted()) return;
    const response = await probe(this.#client.address(), OVERLAP * interval);
    if (!response || !isWanted()) return;
    if (response.status === UPGRADE_REQUIRED) this.#reconnect();
    else if (response.status < 500) this.#client.onRefusal?.(response);
  }

  #reconnect() {
    if (this.#greetingDue > 0) this.#strays += 1;
    if (this.#client.holdsGame?.()) {
      this.#connection.abandon();
      this.#abandoned.push(this.#connection);
    } else {
      this.#connection.close();
    }
    this.#greetingDue = performance.now() + GREETING_MS;
    this.#connection = this.#open(false);
  }

  /** @param {"up" | "down" | "closed"} state */
  #enter(state) {
    this.#state = state;
    clearTimeout(this.#silenceTimer);
    clearTimeout(this.#retryTimer);
    this.#silenceTimer = 0;
    this.#greetingDue = 0;
  }
}

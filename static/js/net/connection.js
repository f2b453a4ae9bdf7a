// One WebSocket: text in and out, and the reason if it fails.

import { reasonOf } from "./api.js";
import { fetchWithKey, openSocket } from "./credentials.js";

/**
 * @typedef {object} Failure
 * @property {"refused" | "other-engine" | "busy" | "unreachable" | "shutdown" | "lost"
 *   | "replaced" | "unrecorded" | "unauthorised"} kind
 * @property {string} [reason] The server's own words, where it gave any.
 */

/**
 * @typedef {object} Listener
 * @property {() => void} [onOpen]
 * @property {(text: string) => void} onText
 * @property {(failure: Failure) => void} onFailure Called at most once, and last.
 */

/** @type {Record<number, Failure["kind"]>} */
const REFUSALS = {
  400: "refused",
  401: "unauthorised",
  403: "refused",
  409: "other-engine",
  414: "refused",
  429: "busy",
  503: "busy",
};
const GOING_AWAY = 1001;
const REPLACED = 4000;
const CONNECT_TIMEOUT_MS = 10_000;
const EXPLAIN_TIMEOUT_MS = 3_000;
const LEAVING_MS = 3_000;

export class Connection {
  #socket;
  #abandoned = false;

  /**
   * @param {URL} address An `http:` or `https:` address.
   * @param {Listener} listener
   * @param {boolean} [explains] Whether to find out why an upgrade failed.
   */
  constructor(address, { onOpen, onText, onFailure }, explains = true) {
    const socket = openSocket(address);
    this.#socket = socket;
    let opened = false;
    // A browser may wait minutes for a server that accepts and then says nothing.
    const timeout = setTimeout(() => socket.close(), CONNECT_TIMEOUT_MS);

    socket.addEventListener("open", () => {
      opened = true;
      clearTimeout(timeout);
      onOpen?.();
    });
    socket.addEventListener("message", ({ data }) => {
      if (!this.#abandoned) onText(data);
    });
    socket.addEventListener("close", async (event) => {
      clearTimeout(timeout);
      if (this.#abandoned) return;
      const failure = await (opened || !explains
        ? explainClose(event)
        : failureOf(await probe(address, EXPLAIN_TIMEOUT_MS)));
      if (!this.#abandoned) onFailure(failure);
    });
  }

  /** @param {string} text */
  send(text) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  /** Stops listening, and sends no close frame. */
  abandon() {
    this.#abandoned = true;
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#socket.close();
  }

  /** The listener hears nothing after this, so an old game cannot disturb its successor. */
  close() {
    this.#abandoned = true;
    this.#socket.close();
  }
}

/**
 * @param {CloseEvent} event
 * @returns {Promise<Failure>}
 */
async function explainClose({ code, reason }) {
  if (code === REPLACED) return { kind: "replaced" };
  if (code !== GOING_AWAY) return { kind: "lost", reason };
  if (reason) return { kind: "shutdown" };
  // Firefox closes a socket in this way as it leaves the page, which then should say nothing.
  await new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
  return { kind: "lost" };
}

/**
 * A browser hides the reply to a failed upgrade, but a plain GET of the address gets the same one.
 *
 * @param {URL} address
 * @param {number} timeout
 * @returns {Promise<Response | null>} `null` if there is no answer.
 */
export function probe(address, timeout) {
  const signal = AbortSignal.timeout(timeout);
  return fetchWithKey(address, { cache: "no-store", signal }).catch(() => null);
}

/**
 * @param {Response | null} response
 * @returns {Promise<Failure>}
 */
export async function failureOf(response) {
  const kind = response && REFUSALS[response.status];
  if (!kind) return { kind: "unreachable" };
  return { kind, reason: await reasonOf(response) };
}

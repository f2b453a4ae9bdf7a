// One WebSocket: JSON in, keys out, and the reason if it fails.

/** @import { Message } from "../model/state.js" */

/**
 * @typedef {object} Failure
 * @property {"refused" | "busy" | "unreachable" | "shutdown" | "lost"} kind
 * @property {string} [reason] The server's own words, where it gave any.
 */

/**
 * @typedef {object} Listener
 * @property {(message: Message) => void} onMessage
 * @property {(failure: Failure) => void} onFailure Called at most once, and last.
 */

/** @type {Record<number, Failure["kind"]>} */
const REFUSALS = { 400: "refused", 403: "refused", 429: "busy", 503: "busy" };
const GOING_AWAY = 1001;
const CONNECT_TIMEOUT_MS = 10_000;
const EXPLAIN_TIMEOUT_MS = 3_000;

export class Connection {
  #socket;
  #abandoned = false;

  /**
   * @param {URL} address An `http:` or `https:` address.
   * @param {Listener} listener
   */
  constructor(address, { onMessage, onFailure }) {
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    this.#socket = socket;
    let opened = false;
    // A browser may wait minutes for a server that accepts and then says nothing.
    const timeout = setTimeout(() => socket.close(), CONNECT_TIMEOUT_MS);

    socket.addEventListener("open", () => {
      opened = true;
      clearTimeout(timeout);
    });
    socket.addEventListener("message", ({ data }) => {
      if (!this.#abandoned) onMessage(JSON.parse(data));
    });
    socket.addEventListener("close", async (event) => {
      clearTimeout(timeout);
      if (this.#abandoned) return;
      const failure = opened ? explainClose(event) : await explainRefusal(address);
      if (!this.#abandoned) onFailure(failure);
    });
  }

  /** @param {string} key */
  send(key) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(key);
  }

  /** The listener hears nothing after this, so an old game cannot disturb its successor. */
  close() {
    this.#abandoned = true;
    this.#socket.close();
  }
}

/**
 * @param {CloseEvent} event
 * @returns {Failure}
 */
function explainClose({ code, reason }) {
  return code === GOING_AWAY ? { kind: "shutdown" } : { kind: "lost", reason };
}

/**
 * A browser hides the reply to a failed upgrade, but a plain GET of the address gets the same one.
 *
 * @param {URL} address
 * @returns {Promise<Failure>}
 */
async function explainRefusal(address) {
  try {
    const signal = AbortSignal.timeout(EXPLAIN_TIMEOUT_MS);
    const response = await fetch(address, { cache: "no-store", signal });
    const kind = REFUSALS[response.status];
    if (!kind) return { kind: "unreachable" };
    // A proxy's error page is HTML, and its source would tell a player nothing.
    const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
    const reason = plain ? (await response.text()).trim() : "";
    return { kind, reason };
  } catch {
    return { kind: "unreachable" };
  }
}

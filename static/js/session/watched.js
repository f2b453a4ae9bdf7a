// The two uses of a `/snoop` socket: listing the running games, and following one.

import { fold, NO_GAME } from "../model/state.js";

/** @import { GameState } from "../model/state.js" */

/**
 * @typedef {object} Sight
 * @property {Readonly<GameState>} game
 * @property {string | null} opponent The id of the other game of a match.
 * @property {"gone" | "unknown" | "lost" | null} trouble The game is not running, it is not on record
 *   either, or the socket closed.
 */

const LIST_INTERVAL_MS = 1000;
const PROBE_TIMEOUT_MS = 5000;

/**
 * @param {string} question Sent as soon as the socket opens.
 * @returns {WebSocket}
 */
function ask(question) {
  const socket = new WebSocket(new URL("snoop", location.href).href.replace(/^http/, "ws"));
  socket.addEventListener("open", () => socket.send(question));
  return socket;
}

/**
 * Keeps asking, and reconnects by itself.
 *
 * @param {(ids: string[] | null) => void} onList Newest first; `null` while there is no server.
 */
export function listGames(onList) {
  const socket = ask("?");
  socket.addEventListener("message", ({ data }) => {
    onList(JSON.parse(data).alive);
    setTimeout(() => socket.readyState === WebSocket.OPEN && socket.send("?"), LIST_INTERVAL_MS);
  });
  socket.addEventListener("close", async () => {
    onList(null);
    await untilServerAnswers();
    listGames(onList);
  });
}

/** Asks over HTTP, because Firefox delays every socket to a host, by up to 60 s, after failed ones. */
async function untilServerAnswers() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, LIST_INTERVAL_MS));
    const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
    const response = await fetch("healthz", { cache: "no-store", signal }).catch(() => null);
    // A proxy may keep `healthz` private, so only its word that the server is down counts.
    if (response && response.status < 500) return;
  }
}

export class FollowedGame {
  /** @type {Sight} */
  sight = { game: NO_GAME, opponent: null, trouble: null };
  #onChange;
  #stop = () => {};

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
    this.#stop();
  }

  #follow() {
    this.#stop();
    // Quoted, so that an id of "?" in the page's address is not taken for a question.
    const socket = ask(JSON.stringify(this.id.slice(0, 64)));
    const stopped = new AbortController();
    this.#stop = () => {
      stopped.abort();
      socket.close();
    };
    /** @param {MessageEvent<string>} event */
    const hear = ({ data }) => {
      const message = JSON.parse(data);
      const { game, opponent } = this.sight;
      if (message.error || message.event) this.#stop();
      this.#see({
        game: fold(game, message),
        opponent: message.opponent ?? opponent,
        trouble: message.error ? "gone" : null,
      });
    };
    const { signal } = stopped;
    socket.addEventListener("message", hear, { signal });
    socket.addEventListener("close", () => this.#see({ ...this.sight, trouble: "lost" }), {
      signal,
    });
  }

  /** @param {Sight} sight */
  #see(sight) {
    this.sight = sight;
    this.#onChange();
  }
}

// The time from a key to its reply. The protocol has no ping and its replies name no key, so only a
// key that is sure to get a recognisable one, sent when no other is on its way, is timed.

import { canShift } from "../model/state.js";

/** @import { GameState, Message } from "../model/state.js" */

const QUIET_MS = 100;
const GIVE_UP_MS = 3000;

export class RoundTrip {
  /** @type {number | null} */
  #ms = null;
  #lastSent = -Infinity;
  /** @type {{ sent: number, isReply: (message: Message) => boolean } | null} */
  #probe = null;

  /** The latest measure. */
  get ms() {
    return this.#ms;
  }

  /**
   * @param {string} key
   * @param {Readonly<GameState>} game
   * @param {number} now
   */
  sent(key, game, now) {
    const quiet = now - this.#lastSent > Math.max(QUIET_MS, this.#ms ?? 0);
    this.#lastSent = now;
    if (!quiet || (this.#probe && now - this.#probe.sent < GIVE_UP_MS)) return;
    const isReply = replyTo(key, game);
    this.#probe = isReply && { sent: now, isReply };
  }

  /**
   * @param {Message} message
   * @param {number} now
   */
  received(message, now) {
    if (!this.#probe) return;
    const answered = this.#probe.isReply(message);
    if (answered) this.#ms = now - this.#probe.sent;
    if (answered || message.next !== undefined) this.#probe = null;
  }
}

/**
 * @param {string} key
 * @param {Readonly<GameState>} game
 * @returns {((message: Message) => boolean) | null}
 */
function replyTo(key, game) {
  if (key === "drop") return ({ board, id }) => board !== undefined && id === undefined;
  if ((key !== "left" && key !== "right") || !canShift(game, key)) return null;
  return ({ live, next }) => live !== undefined && next === undefined && live[2] !== game.live?.x;
}

// The time from a key to its reply. The protocol has no ping and its replies name no key, so a key
// is timed only if its reply can be recognised and no other key is on its way.

import { isLock } from "../model/state.js";

/** @import { GameState, Message } from "../model/state.js" */

const QUIET_MS = 100;

export class RoundTrip {
  /** @type {number | null} */
  #ms = null;
  #lastSent = -Infinity;
  /** @type {{ sent: number, isReply: (message: Message) => boolean } | null} */
  #probe = null;

  /**
   * @param {string} key
   * @param {Readonly<GameState>} game
   * @param {number} now
   */
  sent(key, game, now) {
    const quiet = now - this.#lastSent > Math.max(QUIET_MS, this.#ms ?? 0);
    this.#lastSent = now;
    const isReply = quiet ? replyTo(key, game) : null;
    this.#probe = isReply && { sent: now, isReply };
  }

  /**
   * @param {Message} message
   * @param {number} now
   * @returns {number | null} The round trip, if this is the reply to the key being timed.
   */
  received(message, now) {
    const ms = this.#probe?.isReply(message) ? now - this.#probe.sent : null;
    if (ms !== null || message.next !== undefined) this.#probe = null;
    this.#ms = ms ?? this.#ms;
    return ms;
  }
}

/**
 * @param {string} key
 * @param {Readonly<GameState>} game
 * @returns {((message: Message) => boolean) | null}
 */
function replyTo(key, game) {
  if (key === "drop") return (message) => isLock(message) && message.id === undefined;
  if (key !== "left" && key !== "right") return null;
  return ({ live, next }) => live !== undefined && next === undefined && live[2] !== game.live?.x;
}

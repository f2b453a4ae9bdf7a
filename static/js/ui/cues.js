// What is worth a word or a sound in one message from the server.

import { isLock } from "../model/state.js";

/** @import { Snapshot } from "../session/snapshot.js" */
/** @import { Message } from "../model/state.js" */

/**
 * @typedef {"move" | "turn" | "hold" | "lock" | "clear" | "great" | "level" | "attack" | "incoming"
 *   | "count" | "go" | "win" | "lose"} SoundName
 */

/**
 * @typedef {object} Cues
 * @property {SoundName} [sound]
 * @property {string[]} [words] About the player's own lock, the chief thing first.
 * @property {string} [attack] About rows on their way, in either direction.
 */

const CLEARS = ["", "Single", "Double", "Triple", "Tetris"];
const SPINS = { mini: "Mini T-spin", full: "T-spin" };

/**
 * @param {Pick<Snapshot, "game" | "other">} before
 * @param {Message} message
 * @returns {Cues}
 */
export function cuesOf({ game, other }, message) {
  const { event, countdown, incoming = 0, live } = message;
  if (event) return { sound: event === "gameover" || event === "aborted" ? "lose" : "win" };
  if (countdown) return { sound: "count" };
  // A whole state is another opponent's, whose rows came from others.
  const sent = message.other?.id ? 0 : (message.other?.incoming ?? 0) - other.incoming;
  if (sent > 0) return { sound: "attack", attack: `${rows(sent)} sent` };
  const received = incoming - game.incoming;
  if (received > 0) return { sound: "incoming", attack: `${rows(received)} incoming` };
  if (!live) return {};
  if (!game.live) return { sound: "go" };
  if (isLock(message)) return lockCues(game.level, message);
  if (message.next) return { sound: "hold" };
  const [, orientation, x] = live;
  const facing = message.facing ?? null;
  if (orientation !== game.live.orientation || facing !== game.facing) return { sound: "turn" };
  return x === game.live.x ? {} : { sound: "move" };
}

/**
 * @param {number} levelBefore
 * @param {Message} message
 * @returns {Cues}
 */
function lockCues(levelBefore, { cleared = [], award, level = levelBefore }) {
  const spin = award?.spin ? SPINS[award.spin] : "";
  const words = [
    `${spin} ${CLEARS[cleared.length] ?? ""}`.trim(),
    award?.perfect ? "Perfect clear" : "",
    award?.b2b ? "Back-to-back" : "",
    award?.combo ? `Combo ${award.combo}` : "",
    level > levelBefore ? `Level ${level}` : "",
  ].filter((word) => word !== "");
  if (words.length === 0) return { sound: "lock" };
  if (spin || award?.perfect || cleared.length === 4) return { sound: "great", words };
  return { sound: level > levelBefore ? "level" : "clear", words };
}

/** @param {number} count */
function rows(count) {
  return count === 1 ? "1 row" : `${count} rows`;
}

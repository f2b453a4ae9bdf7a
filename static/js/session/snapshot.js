// All that the page shows of a session at one moment.

import { Pace } from "../model/pace.js";
import { fold, NO_GAME } from "../model/state.js";

/** @import { Mode } from "../model/mode.js" */
/** @import { Rival } from "../model/ratings.js" */
/** @import { Result } from "../model/results.js" */
/** @import { GameState, Message } from "../model/state.js" */
/** @import { Failure } from "../net/connection.js" */

/**
 * A match is `cut-off` when it is surely over or soon will be, and the server has yet to say how.
 *
 * @typedef {"start" | "ready" | "connecting" | "waiting" | "countdown" | "playing" | "paused"
 *   | "cut-off" | "over" | "failed"} Phase
 */

/**
 * @typedef {object} Snapshot
 * @property {Phase} phase
 * @property {Mode} mode
 * @property {Readonly<GameState>} game
 * @property {Readonly<GameState>} other The opponent's game.
 * @property {string | null} token Of a timed game, once it has begun.
 * @property {boolean} hasReturned Whether an earlier page began the game, and this one has yet to play.
 * @property {number | null} countdown
 * @property {Rival | null} rival As the countdown names it.
 * @property {boolean} calledOff Whether a countdown has ended because the opponent left.
 * @property {number | null} place In a party's round, once the game is over.
 * @property {Failure | null} failure
 * @property {"up" | "down" | "stopped" | "gone"} link It is stopped when it is down because the
 *   server has shut down. When it is gone, no server runs the game any more.
 * @property {Result | "nothing" | null} kept The server's record of a solo game that is gone.
 * @property {"timed" | "asked" | "no-engine" | "other-engine"} client Timed, or why it is thin.
 * @property {number} corrections How often the server has moved the player's own piece.
 * @property {boolean} wasPaused
 * @property {Pace} pace
 * @property {number | null} roundTrip In milliseconds.
 */

/**
 * @param {Phase} phase
 * @param {Mode} mode
 * @returns {Snapshot}
 */
export function beforeGame(phase, mode) {
  return {
    phase,
    mode,
    game: NO_GAME,
    other: NO_GAME,
    token: null,
    hasReturned: false,
    countdown: null,
    rival: null,
    calledOff: false,
    place: null,
    failure: null,
    link: "up",
    kept: null,
    client: "timed",
    corrections: 0,
    wasPaused: false,
    pace: new Pace(),
    roundTrip: null,
  };
}

/** @param {Snapshot} snapshot */
export function isUnderWay({ phase }) {
  return phase === "countdown" || phase === "playing" || phase === "cut-off";
}

/**
 * @param {Snapshot} before
 * @param {Snapshot} after
 * @returns {boolean} Whether a piece has just locked with a finesse fault, in a solo game that goes on.
 */
export function isSoloFault({ game: { tally } }, { phase, mode, game }) {
  if (phase !== "playing" || mode.opponent || !tally || !game.tally) return false;
  return game.tally.finesse > tally.finesse;
}

/**
 * @param {Snapshot} snapshot
 * @param {Message} message
 * @returns {Partial<Snapshot>}
 */
export function changesFrom({ phase, game, other, token }, message) {
  const { waiting, countdown, rival = null, event, place = null } = message;
  if (waiting) return { phase: "waiting", countdown: null, calledOff: phase === "countdown" };
  if (countdown !== undefined) return { phase: "countdown", countdown, rival };
  if (message.other) return { other: fold(other, message.other) };
  const running = game.live ? phase : "playing";
  return {
    phase: event ? "over" : running,
    game: fold(game, message),
    token: message.token ?? token,
    place,
  };
}

/**
 * @param {Snapshot} snapshot
 * @param {Message} whole The server's state, which replaces the page's own.
 * @returns {Partial<Snapshot>}
 */
export function correctionFrom({ phase, game: old, corrections }, whole) {
  const game = fold(old, whole);
  const moved = JSON.stringify([old.live, old.rows]) !== JSON.stringify([game.live, game.rows]);
  const running = game.paused ? "paused" : "playing";
  return {
    phase: phase === "over" ? phase : running,
    game,
    corrections: corrections + Number(moved),
  };
}

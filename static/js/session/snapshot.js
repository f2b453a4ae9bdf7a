// All that the page shows of a session at one moment.

import { Pace } from "../model/pace.js";
import { NO_GAME } from "../model/state.js";

/** @import { Mode } from "../model/mode.js" */
/** @import { GameState } from "../model/state.js" */
/** @import { Failure } from "../net/connection.js" */

/**
 * @typedef {"start" | "ready" | "connecting" | "waiting" | "countdown" | "playing" | "paused"
 *   | "over" | "failed"} Phase
 */

/**
 * @typedef {object} Snapshot
 * @property {Phase} phase
 * @property {Mode} mode
 * @property {Readonly<GameState>} game
 * @property {Readonly<GameState>} other The opponent's game.
 * @property {number | null} countdown
 * @property {Failure | null} failure
 * @property {"up" | "down" | "gone"} link When it is gone, no server has the game any more.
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
    countdown: null,
    failure: null,
    link: "up",
    client: "timed",
    corrections: 0,
    wasPaused: false,
    pace: new Pace(),
    roundTrip: null,
  };
}

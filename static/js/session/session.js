// One player's run of games: which phase it is in, and what a request means in that phase.

import { modeOf } from "../model/mode.js";
import { Pace } from "../model/pace.js";
import { fold, NO_GAME } from "../model/state.js";
import { gameAddress } from "../net/address.js";
import { Connection } from "../net/connection.js";
import { RoundTrip } from "./round-trip.js";

/** @import { Failure } from "../net/connection.js" */
/** @import { Mode } from "../model/mode.js" */
/** @import { GameState, Message } from "../model/state.js" */

/**
 * @typedef {"start" | "connecting" | "waiting" | "countdown" | "playing" | "paused" | "over"
 *   | "failed"} Phase
 */

/**
 * @typedef {object} Snapshot
 * @property {Phase} phase
 * @property {Mode} mode
 * @property {Readonly<GameState>} game
 * @property {Readonly<GameState>} other The opponent's game.
 * @property {number | null} countdown
 * @property {Failure | null} failure
 * @property {Pace} pace
 * @property {number | null} roundTrip In milliseconds.
 */

const DEFAULT_MODE = modeOf(new URLSearchParams());

export class Session {
  #page;
  #onChange;
  #mode = DEFAULT_MODE;
  /** @type {Connection | null} */
  #connection = null;
  #game = NO_GAME;
  #other = NO_GAME;
  #pace = new Pace();
  #roundTrip = new RoundTrip();
  #waiting = false;
  /** @type {number | null} */
  #countdown = null;
  /** @type {Failure | null} */
  #failure = null;
  /** Runs a round trip ahead of the game's own `paused`, so that two quick presses cancel. */
  #pauseAsked = false;

  /**
   * @param {URL} page
   * @param {(snapshot: Snapshot, message: Message) => void} onChange The message is empty when the
   *   change did not come from the server.
   */
  constructor(page, onChange) {
    this.#page = page;
    this.#onChange = onChange;
  }

  /** @returns {Snapshot} */
  get snapshot() {
    return {
      phase: this.#phase,
      mode: this.#mode,
      game: this.#game,
      other: this.#other,
      countdown: this.#countdown,
      failure: this.#failure,
      pace: this.#pace,
      roundTrip: this.#roundTrip.ms,
    };
  }

  /** @returns {Phase} */
  get #phase() {
    if (this.#failure) return "failed";
    if (this.#game.event) return "over";
    if (!this.#connection) return "start";
    if (this.#game.live) return this.#game.paused ? "paused" : "playing";
    if (this.#countdown !== null) return "countdown";
    return this.#waiting ? "waiting" : "connecting";
  }

  /** @param {URLSearchParams} parameters */
  start(parameters) {
    this.#reset(modeOf(parameters));
    this.#connection = new Connection(gameAddress(this.#page, parameters), {
      onMessage: (message) => this.#receive(message),
      onFailure: (failure) => this.#fail(failure),
    });
    this.#onChange(this.snapshot, {});
  }

  /** Gives up any game and goes back to the start. */
  leave() {
    this.#reset(DEFAULT_MODE);
    this.#onChange(this.snapshot, {});
  }

  /** Resumes a paused game or, if there is none, starts another like the last. */
  confirm() {
    if (this.#connection) this.setPaused(false);
    else this.start(this.#mode.parameters);
  }

  /** @param {string} key A key of the protocol, such as `left`. */
  play(key) {
    if (!this.#connection || !this.#game.live || this.#pauseAsked) return;
    if (key === "hold" && !this.#game.modern) return;
    this.#connection.send(key);
    this.#roundTrip.sent(key, this.#game, performance.now());
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    if (!this.#game.extras || this.#mode.opponent || paused === this.#pauseAsked) return;
    this.#pauseAsked = paused;
    this.#connection?.send(paused ? "pause" : "resume");
  }

  togglePause() {
    this.setPaused(!this.#pauseAsked);
  }

  /** @param {Mode} mode */
  #reset(mode) {
    this.#disconnect();
    this.#mode = mode;
    this.#game = NO_GAME;
    this.#other = NO_GAME;
    this.#pace = new Pace();
    this.#roundTrip = new RoundTrip();
    this.#waiting = false;
    this.#countdown = null;
    this.#failure = null;
    this.#pauseAsked = false;
  }

  #disconnect() {
    this.#connection?.close();
    this.#connection = null;
  }

  /** @param {Message} message */
  #receive(message) {
    const { other, waiting, countdown } = message;
    if (waiting || countdown !== undefined) {
      this.#waiting = true;
      this.#countdown = countdown ?? null;
    } else if (other) {
      this.#other = fold(this.#other, other);
    } else {
      this.#advance(message);
    }
    this.#onChange(this.snapshot, message);
  }

  /** @param {Message} message About the player's own game. */
  #advance(message) {
    const now = performance.now();
    if (message.board && this.#game.live) this.#pace.countPiece();
    this.#roundTrip.received(message, now);
    this.#game = fold(this.#game, message);
    if (this.#game.event) this.#disconnect();
    if (message.ms === undefined) this.#pace.run(this.#phase === "playing", now);
    else this.#pace.finish(message.ms);
  }

  /** @param {Failure} failure */
  #fail(failure) {
    this.#connection = null;
    this.#failure = failure;
    this.#pace.run(false, performance.now());
    this.#onChange(this.snapshot, {});
  }
}

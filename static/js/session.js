// One player's run of games: which phase it is in, and what a request means in that phase.

import { Connection } from "./connection.js";
import { fold, NO_GAME } from "./state.js";

/** @import { Failure } from "./connection.js" */
/** @import { GameState, Message } from "./state.js" */

/** @typedef {"start" | "connecting" | "playing" | "paused" | "over" | "failed"} Phase */

/**
 * @typedef {object} Snapshot
 * @property {Phase} phase
 * @property {Readonly<GameState>} game
 * @property {Failure | null} failure
 */

export class Session {
  #address;
  #onChange;
  /** @type {Connection | null} */
  #connection = null;
  #game = NO_GAME;
  /** @type {Failure | null} */
  #failure = null;
  /** Runs a round trip ahead of the game's own `paused`, so that two quick presses cancel. */
  #pauseAsked = false;

  /**
   * @param {URL} address
   * @param {(snapshot: Snapshot) => void} onChange
   */
  constructor(address, onChange) {
    this.#address = address;
    this.#onChange = onChange;
  }

  /** @returns {Snapshot} */
  get snapshot() {
    return { phase: this.#phase, game: this.#game, failure: this.#failure };
  }

  /** @returns {Phase} */
  get #phase() {
    if (this.#failure) return "failed";
    if (this.#game.event) return "over";
    if (!this.#connection) return "start";
    if (!this.#game.live) return "connecting";
    return this.#game.paused ? "paused" : "playing";
  }

  /** Resumes a paused game, or starts one if there is none. */
  confirm() {
    if (this.#connection) this.setPaused(false);
    else this.#start();
  }

  /** @param {string} key A key of the protocol, such as `left`. */
  play(key) {
    if (this.#game.live && !this.#pauseAsked) this.#connection?.send(key);
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    if (!this.#game.extras || paused === this.#pauseAsked) return;
    this.#pauseAsked = paused;
    this.#connection?.send(paused ? "pause" : "resume");
  }

  togglePause() {
    this.setPaused(!this.#pauseAsked);
  }

  #start() {
    this.#game = NO_GAME;
    this.#failure = null;
    this.#pauseAsked = false;
    this.#connection = new Connection(this.#address, {
      onMessage: (message) => this.#receive(message),
      onFailure: (failure) => this.#fail(failure),
    });
    this.#onChange(this.snapshot);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#game = fold(this.#game, message);
    if (this.#game.event) {
      this.#connection?.close();
      this.#connection = null;
    }
    this.#onChange(this.snapshot);
  }

  /** @param {Failure} failure */
  #fail(failure) {
    this.#connection = null;
    this.#failure = failure;
    this.#onChange(this.snapshot);
  }
}

// One player's run of games: which phase it is in, and what a request means in that phase.

import { loadEngine } from "../model/engine.js";
import { modeOf } from "../model/mode.js";
import { isLock } from "../model/state.js";
import { gameAddress, rejoinAddress, withRecording } from "../net/address.js";
import { Connection } from "../net/connection.js";
import { Driver } from "./driver.js";
import { beforeGame, changesFrom, correctionFrom } from "./snapshot.js";
import { ThinGame } from "./thin.js";
import { TimedGame } from "./timed.js";

/** @import { Playable, Timing } from "../input/handling.js" */
/** @import { Message } from "../model/state.js" */
/** @import { Failure } from "../net/connection.js" */
/** @import { PlayerName } from "../saved/player-name.js" */
/** @import { Snapshot } from "./snapshot.js" */

/**
 * A thin or a timed game.
 *
 * @typedef {object} Game
 * @property {Playable | null} playable
 * @property {{ ms: number, pieces: number } | null} played `null` unless the game keeps its own time.
 * @property {boolean} isConfirmed Whether the end that it has shown is the server's too.
 * @property {(paused: boolean) => void} setPaused
 * @property {() => void} flush
 * @property {() => void} close
 */

/**
 * What a thin or a timed game reports to.
 *
 * @typedef {object} Listener
 * @property {Driver} driver
 * @property {(message: Message, now: number) => void} onMessage
 * @property {(whole: Message, now: number) => void} onCorrection
 * @property {(link: Snapshot["link"]) => void} onLink
 * @property {() => void} onCutOff
 * @property {(kept: Snapshot["kept"]) => void} onKept
 * @property {(ms: number) => void} onRoundTrip
 * @property {(isBack: boolean) => void} onReturn Says whether the game of an earlier page goes on.
 * @property {(failure: Failure) => void} onFailure
 */

/** @typedef {{ id: string, token: string | null }} EndedGame Only a timed game has a token. */

const DEFAULT_MODE = modeOf(new URLSearchParams());
/** Connecting follows it, which brings the wait to about a second. */
const READY_MS = 900;

export class Session {
  #page;
  #name;
  #onChange;
  /** @type {Snapshot} */
  #snapshot = beforeGame("start", DEFAULT_MODE);
  /** @type {Game | null} */
  #source = null;
  /** Counts games, so that one which waited can tell that it is no longer wanted. */
  #attempt = 0;
  #serverHasOtherEngine = false;
  /** @type {string | null} */
  #gameId = null;
  #sentName = false;
  /** @type {(isBack: boolean) => void} */
  #onReturn = () => {};

  /**
   * @param {URL} page
   * @param {() => Timing} timing
   * @param {PlayerName} name
   * @param {(snapshot: Snapshot, message: Message) => void} onChange The message is empty unless
   *   something has just happened in the game.
   */
  constructor(page, timing, name, onChange) {
    this.#page = page;
    this.#name = name;
    this.#onChange = onChange;
    this.driver = new Driver(timing);
    loadEngine();
  }

  get snapshot() {
    return this.#snapshot;
  }

  /** The id of the game that has just ended here, which the server may not have recorded yet. */
  get finishedId() {
    return this.#snapshot.phase === "over" ? this.#gameId : null;
  }

  /** @returns {EndedGame | null} The game on the end card, once the server has ended it too. */
  get ended() {
    const { phase, kept, token } = this.#snapshot;
    const isRecorded = this.#source?.isConfirmed || (kept !== null && kept !== "nothing");
    if (phase !== "over" || !this.#gameId || !isRecorded) return null;
    return { id: this.#gameId, token };
  }

  /**
   * @param {URLSearchParams} parameters
   * @param {{ atOnce?: boolean, name?: string }} [options] Unless it starts at once, a modern
   *   solo game waits for a moment.
   */
  async start(parameters, { atOnce = false, name = this.#name.keyless } = {}) {
    const mode = modeOf(parameters);
    const waits = mode.modern && !mode.opponent && !atOnce;
    const attempt = this.#reset(beforeGame(waits ? "ready" : "connecting", mode));
    const ready = waits && new Promise((resolve) => setTimeout(resolve, READY_MS));
    const engine = mode.thin || this.#serverHasOtherEngine ? null : await loadEngine();
    await ready;
    if (attempt !== this.#attempt) return;

    const query = withRecording(mode, name);
    this.#sentName = name !== "";
    if (engine) {
      if (!query.has("timed")) query.append("timed", "on");
      query.append("engine", engine.version());
      const address = gameAddress(this.#page, query);
      this.#source = new TimedGame(address, engine, mode.opponent !== null, this.#listener);
    } else {
      if (!mode.thin) query.delete("timed");
      this.#source = new ThinGame(gameAddress(this.#page, query), this.#listener);
      const cause = this.#serverHasOtherEngine ? "other-engine" : "no-engine";
      this.#change({ client: mode.thin ? "asked" : cause });
    }
  }

  /**
   * Goes on with a timed game that an earlier page began. A solo game comes back paused.
   *
   * @param {URLSearchParams} parameters
   * @param {string} token
   * @param {(isBack: boolean) => void} onReturn It is not called if the player leaves first.
   */
  async rejoin(parameters, token, onReturn) {
    const mode = modeOf(parameters);
    const attempt = this.#reset({ ...beforeGame("connecting", mode), token, hasReturned: true });
    this.#onReturn = onReturn;
    const engine = await loadEngine();
    if (attempt !== this.#attempt) return;
    if (!engine) return this.#return(false);
    this.#source = new TimedGame(this.#page, engine, mode.opponent !== null, this.#listener, token);
  }

  /** @param {string} token Of an earlier page's game, for which nobody need wait any longer. */
  giveUp(token) {
    const listener = { onText: () => connection.close(), onFailure() {} };
    /** @type {Connection} */
    const connection = new Connection(rejoinAddress(this.#page, token), listener, false);
  }

  /** Gives up any game and goes back to the start. */
  leave() {
    this.#reset(beforeGame("start", DEFAULT_MODE));
  }

  /** Resumes a paused game or, if there is none, starts another like the last. */
  confirm() {
    const { phase, mode } = this.#snapshot;
    if (phase === "start" || phase === "over" || phase === "failed") this.start(mode.parameters);
    else this.setPaused(false);
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.driver.run(() => {
      const { phase, game, mode } = this.#snapshot;
      if (!game.extras || mode.opponent || phase !== (paused ? "playing" : "paused")) return;
      if (paused) this.driver.handling.releaseAll();
      // The card does not wait for a thin client's reply, which may never come.
      this.#snapshot = { ...this.#snapshot, phase: paused ? "paused" : "playing", wasPaused: true };
      this.#source?.setPaused(paused);
      this.#change(paused ? {} : { hasReturned: false });
    });
  }

  togglePause() {
    this.setPaused(this.#snapshot.phase === "playing");
  }

  /** Sends the keys that are waiting for the next frame. */
  flush() {
    this.driver.run(() => this.#source?.flush());
  }

  /** @returns {Listener} It ignores a game that was left, which may still be delivering its keys. */
  get #listener() {
    const attempt = this.#attempt;
    const isCurrent = () => attempt === this.#attempt;
    /** @param {Partial<Snapshot>} changes */
    const change = (changes) => isCurrent() && this.#change(changes);
    return {
      driver: this.driver,
      onMessage: (message, now) => isCurrent() && this.#receive(message, now),
      onCorrection: (whole) => change(correctionFrom(this.#snapshot, whole)),
      onLink: (link) => change({ link }),
      onCutOff: () => change({ phase: "cut-off" }),
      onKept: (kept) => change({ kept }),
      onRoundTrip: (roundTrip) => change({ roundTrip }),
      onReturn: (isBack) => isCurrent() && this.#return(isBack),
      onFailure: (failure) => isCurrent() && this.#fail(failure),
    };
  }

  /**
   * @param {Message} message
   * @param {number} now
   */
  #receive(message, now) {
    const { game, pace } = this.#snapshot;
    this.#gameId ??= message.id ?? null;
    if (isLock(message) && game.live) pace.countPiece();
    if (message.event) this.driver.handling.stop();
    this.#change(changesFrom(this.#snapshot, message), message);
    const playable = this.#source?.playable;
    const isFirst = !game.live && message.live && !message.event;
    if (playable && isFirst) this.driver.handling.start(playable, now);
  }

  /** @param {boolean} isBack */
  #return(isBack) {
    if (isBack) this.setPaused(true);
    else this.leave();
    this.#onReturn(isBack);
  }

  /** @param {Failure} failure */
  #fail(failure) {
    this.#disconnect();
    if (failure.kind === "other-engine" && !this.#serverHasOtherEngine) {
      this.#serverHasOtherEngine = true;
      this.start(this.#snapshot.mode.parameters, { atOnce: true });
    } else if (["refused", "unauthorised"].includes(failure.kind) && this.#sentName) {
      // The name may be all that the server minds, and it is not worth the game.
      this.start(this.#snapshot.mode.parameters, { atOnce: true, name: "" });
    } else {
      this.#change({ phase: "failed", failure });
    }
  }

  /**
   * @param {Partial<Snapshot>} changes
   * @param {Message} [message]
   */
  #change(changes, message = {}) {
    this.#snapshot = { ...this.#snapshot, ...changes };
    const { phase, game, pace } = this.#snapshot;
    const played = this.#source?.played;
    if (played) pace.set(played);
    if (game.ms === null) pace.run(phase === "playing", performance.now());
    else pace.finish(game.ms);
    this.#onChange(this.#snapshot, message);
  }

  /**
   * @param {Snapshot} snapshot
   * @returns {number} The new attempt.
   */
  #reset(snapshot) {
    this.#disconnect();
    this.#change(snapshot);
    return this.#attempt;
  }

  #disconnect() {
    const { token } = this.#snapshot;
    // A game that no end card has shown can also get a name later.
    if (token && this.#gameId && !this.ended) this.#name.notePlayed({ id: this.#gameId, token });
    this.#attempt += 1;
    this.driver.handling.stop();
    this.#source?.close();
    this.#source = null;
    this.#gameId = null;
  }
}

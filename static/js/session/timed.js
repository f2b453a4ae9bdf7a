// A timed game: the page plays it, tells the server what it did, and takes the server's word.

import { GameLink } from "../net/game-link.js";
import { awaitRecord } from "../net/record.js";
import { LocalGame } from "./local.js";

/** @import { Engine } from "../model/engine.js" */
/** @import { Message } from "../model/state.js" */
/** @import { Listener } from "./session.js" */

/** The most time between two frames. An unwatched game costs the server one frame a second. */
const SEND_MS = { alone: 1000, watched: 250 };
/** The least time between two frames of a watched game. */
const SPACING_MS = 30;
/** The server gives up a match after 20 s, of which the first 2 s pass before the page notices. */
const AWAY_MS = 20_000;
/** How long the server keeps a solo game that has no connection. */
const KEPT_MS = 600_000;

export class TimedGame {
  /** @type {LocalGame | null} */
  playable = null;
  /** Whether the server has ended the game too, with the same result. */
  isConfirmed = false;
  #engine;
  #inMatch;
  #listener;
  #link;
  #id = "";
  /** @type {{ ms?: number, pieces?: number }} The server's figures of a match that has ended. */
  #recorded = {};
  /** Whether the player has gone on to something else. */
  #isLeft = false;
  #isDown = false;
  #watched = false;
  /** @type {Message | null} How a solo game has ended here, which the server has yet to confirm. */
  #ending = null;
  #sent = { now: -Infinity, at: -1 };
  #sendAt = Infinity;
  #sendTimer = 0;
  #awayTimer = 0;
  #closed = false;

  /**
   * @param {URL} address
   * @param {Engine} engine
   * @param {boolean} inMatch
   * @param {Listener} listener
   * @param {string | null} [token] Of a game that an earlier page began.
   */
  constructor(address, engine, inMatch, listener, token = null) {
    this.#engine = engine;
    this.#inMatch = inMatch;
    this.#listener = listener;
    this.#link = new GameLink(address, token, {
      onText: (text) => listener.driver.run((now) => this.#receive(text, now)),
      onLink: (link) => this.#onLink(link),
      onGone: (event) => this.#onGone(event),
      onFailure: listener.onFailure,
    });
    this.#sendBy(performance.now() + SEND_MS.alone);
  }

  get played() {
    return this.playable && { ...this.playable.played, ...this.#recorded };
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.playable?.play(paused ? "pause" : "resume");
  }

  flush() {
    if (this.playable) this.#send();
  }

  /** A solo game counts however it ends, so it stays connected until the server has all its keys. */
  close() {
    this.#isLeft = true;
    if (this.#inMatch || !this.playable || this.#closed) return this.#disconnect();
    if (this.#isDown) this.#pauseForDelivery();
    this.#send();
    this.#awayTimer = setTimeout(() => this.#disconnect(), KEPT_MS);
  }

  /** Without a pause, the wait for the link would count as slow play and cost the game its rank. */
  #pauseForDelivery() {
    this.setPaused(true);
  }

  #disconnect() {
    this.flush();
    this.#closed = true;
    clearTimeout(this.#sendTimer);
    clearTimeout(this.#awayTimer);
    this.#link.close();
  }

  /**
   * @param {string} text
   * @param {number} now
   */
  #receive(text, now) {
    /** @type {Message} */
    const message = JSON.parse(text);
    if (message.sync) this.#disconnect();
    else if (message.event) this.#finish(message, now);
    else if (message.ack === undefined) this.#listener.onMessage(message, now);
    else if (this.playable) this.#follow(this.playable, message, now);
    else if (message.setup) this.#begin(message.setup, message, now);
    // A hidden tab's timers may fire only once a minute, but its messages still arrive.
    if (performance.now() >= this.#sendAt) this.#send();
  }

  /**
   * @param {string} setup
   * @param {Message} first It has a snapshot if an earlier page began the game.
   * @param {number} now
   */
  #begin(setup, first, now) {
    if (!this.#canRead(first)) return this.#listener.onFailure({ kind: "other-engine" });
    const engine = this.#engine.LocalGame.start(setup, this.#inMatch);
    this.playable = new LocalGame(engine, first, now, (change, at) => this.#show(change, at));
    this.#link.token = first.token ?? null;
    this.#id = first.id ?? "";
    this.#watch(first);
    const whole = first.snapshot && this.playable.receive(first);
    const { tally } = this.playable;
    this.#listener.onMessage({ ...first, ...whole, tally, id: first.id, event: undefined }, now);
    if (!first.snapshot) return;
    this.#listener.onReturn(true);
    this.#send();
  }

  /** @param {Message} message A server that was upgraded during the game may have another engine. */
  #canRead({ engine }) {
    return engine === undefined || engine === this.#engine.version();
  }

  /**
   * @param {LocalGame} local
   * @param {Message} message
   * @param {number} now
   */
  #follow(local, message, now) {
    if (message.at === this.#sent.at && !message.arriving && !message.snapshot) {
      this.#listener.onRoundTrip(performance.now() - this.#sent.now);
    }
    const whole = local.receive(this.#canRead(message) ? message : { ...message, snapshot: [] });
    if (whole && !this.#ending) {
      this.#listener.onCorrection({ ...whole, event: undefined }, now);
      if (whole.event) this.#show(whole, now);
    }
    this.#watch(message);
    if (message.snapshot) this.#send();
  }

  /** @param {Message} message */
  #watch({ watched = false }) {
    if (watched && !this.#watched) this.#sendBy(0);
    this.#watched = watched;
  }

  /**
   * @param {Message} message
   * @param {number} now
   */
  #show(message, now) {
    if (message.event || message.paused !== undefined) this.#sendBy(0);
    else if (this.#watched) this.#sendBy(this.#sent.now + SPACING_MS);
    // An end that the clock brings has no score in its message.
    if (message.event && !this.#inMatch) this.#ending = { score: this.playable?.score, ...message };
    // Only the server can end a match: the opponent may have topped out first.
    this.#listener.onMessage(this.#inMatch ? { ...message, event: undefined } : message, now);
  }

  /**
   * @param {Message} last The server's last message.
   * @param {number} now
   */
  #finish(last, now) {
    const { event, score } = this.#ending ?? last;
    this.isConfirmed = event === last.event && score === (last.score ?? score);
    this.#disconnect();
    if (this.#inMatch && last.at !== undefined) this.#recorded = { ms: last.at };
    if (!this.#ending) this.#listener.onMessage(last, now);
    if (this.isConfirmed) this.#listener.onLink("up");
    else this.#learnWhatWasKept();
  }

  /** @param {"up" | "down" | "stopped"} link */
  #onLink(link) {
    this.#isDown = link !== "up";
    if (this.#isLeft) return this.#pauseForDelivery();
    this.#listener.onLink(link);
    clearTimeout(this.#awayTimer);
    if (link === "stopped" && (this.#inMatch || !this.#link.token)) {
      this.#listener.onFailure({ kind: "shutdown" });
    } else if (this.#isDown && this.#inMatch && this.playable) {
      this.#awayTimer = setTimeout(this.#listener.onCutOff, AWAY_MS);
    }
  }

  /** @param {string | null} event How the server's game ended; `null` if no server knows it. */
  #onGone(event) {
    this.#disconnect();
    if (!this.playable) this.#listener.onReturn(false);
    else if (this.#inMatch) this.#learnOutcome(event);
    else if (event === this.#ending?.event) this.#finishWith({ event });
    else this.#learnWhatWasKept();
  }

  /**
   * The page has played on by itself, so only the record has the match's figures.
   *
   * @param {string | null} event
   */
  async #learnOutcome(event) {
    this.#listener.onCutOff();
    const record = await awaitRecord(this.#id, () => !this.#isLeft);
    if (record) {
      this.#recorded = { ms: record.ms, pieces: record.pieces };
      this.#finishWith({ event: record.event, score: record.score, lines: record.lines });
    } else if (event) this.#finishWith({ event });
    else this.#listener.onFailure({ kind: "unrecorded" });
  }

  async #learnWhatWasKept() {
    this.#listener.onLink("gone");
    this.#listener.onKept((await awaitRecord(this.#id, () => !this.#isLeft)) ?? "nothing");
  }

  /** @param {Message} last It stands for a last message that never arrived. */
  #finishWith(last) {
    this.#listener.driver.run((now) => this.#finish(last, now));
  }

  /** @param {number} time */
  #sendBy(time) {
    if (time >= this.#sendAt || this.#closed) return;
    this.#sendAt = time;
    clearTimeout(this.#sendTimer);
    const send = () => this.#listener.driver.run(() => this.#send());
    this.#sendTimer = setTimeout(send, time - performance.now());
  }

  /** Before the game there is only the time to tell, and the answer shows that the link is alive. */
  #send() {
    if (this.#closed) return;
    for (const frame of this.playable?.takeFrames() ?? ["@0"]) this.#link.send(frame);
    // Its answer says that all before it has arrived.
    if (this.#isLeft && !this.#inMatch) this.#link.send("sync");
    this.#sent = { now: performance.now(), at: this.playable?.played.ms ?? -1 };
    this.#sendAt = Infinity;
    this.#sendBy(this.#sent.now + (this.#watched ? SEND_MS.watched : SEND_MS.alone));
  }
}

// A game on the page's own engine, with the page's clock. It knows no socket.

/** @import { Engine } from "../model/engine.js" */
/** @import { Message } from "../model/state.js" */

export class LocalGame {
  piece = { number: 1, unasked: false };
  #engine;
  #onMessage;
  /** The page's time at which the game would have started, had it never stood still. */
  #origin;
  #now;
  #drop;
  #paused = false;

  /**
   * @param {ReturnType<Engine["LocalGame"]["start"]>} engine
   * @param {Message} first
   * @param {number} now
   * @param {(message: Message, now: number) => void} onMessage Each change, as a server would say it.
   */
  constructor(engine, first, now, onMessage) {
    this.#engine = engine;
    this.#onMessage = onMessage;
    if (first.pace) engine.set_pace(first.pace);
    this.#origin = now;
    this.#now = now;
    this.#drop = first.live?.[4] ?? 0;
    this.score = first.score ?? 0;
    this.isClassic = first.facing === undefined;
  }

  get played() {
    return { ms: this.#engine.now(), pieces: this.#engine.pieces() };
  }

  /** @returns {Message["tally"]} None under classic rules. */
  get tally() {
    return JSON.parse(this.#engine.tally()) ?? undefined;
  }

  get due() {
    return this.#origin + this.#engine.due();
  }

  get rests() {
    return this.#drop === 0 && this.#engine.allows("down");
  }

  /** @param {"left" | "right" | "down"} move */
  hasRoom(move) {
    return (move !== "down" || this.#drop > 0) && this.#engine.allows(move);
  }

  /** @param {"left" | "right"} side */
  rowsToGap(side) {
    return this.#engine.rows_to_gap(side);
  }

  /** @param {number} time */
  advance(time) {
    this.#now = Math.max(this.#now, time);
    if (this.#paused) this.#origin = this.#now - this.#engine.now();
    // A piece that locks by a key which waited for the pace has not locked by itself.
    const unasked = !this.#engine.holds_keys();
    const next = () => this.#engine.advance(this.#now - this.#origin);
    for (let text = next(); text; text = next()) this.#show(JSON.parse(text), unasked);
  }

  /**
   * @param {string} key
   * @param {boolean} [isRepeat]
   */
  play(key, isRepeat = false) {
    if (this.#paused && key !== "resume") return;
    const text = this.#engine.press(isRepeat ? `~${key}` : key);
    if (text) this.#show(JSON.parse(text), false);
    this.advance(this.#now);
  }

  /**
   * @param {Message} message One of the server's.
   * @returns {Message | null} The whole state, if that message has changed the game.
   */
  receive({ ack = 0, discarded = 0, at = 0, clock = 0, arriving = [], snapshot }) {
    const before = this.#engine.now();
    for (const [time, rows] of arriving) this.#engine.add_arrival(time, rows);
    const whole = JSON.parse(this.#engine.receive(ack, discarded, at, clock, snapshot) ?? "null");
    this.#origin -= this.#engine.now() - before;
    if (!whole) return null;
    this.#note(whole);
    return { ...whole, tally: this.tally };
  }

  /** @returns {string[]} What the server has yet to be told. */
  takeFrames() {
    return this.#engine.take_frames().split("\n");
  }

  /**
   * @param {Message} message
   * @param {boolean} unasked
   */
  #show(message, unasked) {
    if (message.next) this.piece = { number: this.piece.number + 1, unasked };
    this.#note(message);
    this.#onMessage(message.board ? { ...message, tally: this.tally } : message, this.#now);
  }

  /** @param {Message} message */
  #note({ live, score, paused }) {
    this.#drop = live?.[4] ?? this.#drop;
    this.score = score ?? this.score;
    this.#paused = paused ?? this.#paused;
  }
}

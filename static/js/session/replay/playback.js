// Which moment of a recording is on screen, and every way to move it. Times come from the caller.

import { countWhile, isBefore, START } from "./moment.js";

/** @import { Moment } from "./moment.js" */
/** @import { Recording } from "./recording.js" */

/** At normal speed, when playing by key. */
const KEYS_PER_MS = 10 / 1000;
/** A game with more than this would be over before anyone had seen it. */
const MOST_KEYS_PER_MS = 100 / 1000;

export class Playback {
  moment = START;
  playing = false;
  speed = 1;
  /** The part of a millisecond or key that has been played beyond `progress`. */
  #fraction = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    /** Whether playing and the bar count inputs instead of milliseconds. */
    this.byKey = recording.end.count > MOST_KEYS_PER_MS * recording.end.time;
  }

  get isAtEnd() {
    return !isBefore(this.moment, this.recording.end);
  }

  get length() {
    return this.byKey ? this.recording.end.count : this.recording.end.time;
  }

  get progress() {
    return this.byKey ? this.moment.count : this.moment.time;
  }

  /**
   * The piece whose lock the viewer has gone to as such. Playing or stepping by key may reach an
   * equal moment, but never the same object.
   */
  get pieceShown() {
    const piece = this.recording.piecesAt(this.moment);
    return !this.playing && this.recording.locks[piece - 1] === this.moment ? piece : null;
  }

  /** @param {number} progress */
  seek(progress) {
    if (progress >= this.length) this.moment = this.recording.end;
    else if (progress <= 0) this.moment = START;
    else if (this.byKey) this.moment = this.recording.afterInput(progress);
    else this.moment = this.recording.atTime(progress);
  }

  toggle() {
    if (!this.playing && this.isAtEnd) this.moment = START;
    this.playing = !this.playing;
    this.#fraction = 0;
  }

  /** @param {number} ms Of real time. */
  play(ms) {
    const due = this.#fraction + ms * this.speed * (this.byKey ? KEYS_PER_MS : 1);
    this.#fraction = due % 1;
    if (due >= 1) this.seek(this.progress + Math.floor(due));
    if (this.isAtEnd) this.playing = false;
  }

  /** @param {Moment} moment */
  stopAt(moment) {
    this.moment = moment;
    this.playing = false;
  }

  /** @param {number} piece From 1. */
  stopAtLock(piece) {
    this.stopAt(this.recording.lockOf(piece));
  }

  nextKey() {
    this.stopAt(this.recording.afterInput(this.moment.count + 1));
  }

  previousKey() {
    this.stopAt(this.recording.afterInput(this.moment.count - 1));
  }

  nextPiece() {
    const { locks, end } = this.recording;
    this.stopAt(locks[this.recording.piecesAt(this.moment)] ?? end);
  }

  previousPiece() {
    const { locks } = this.recording;
    const last = locks[this.recording.piecesAt(this.moment) - 1] ?? START;
    this.stopAt(locks[countWhile(locks, (lock) => isBefore(lock, last)) - 1] ?? START);
  }

  /** After the last one, it goes round to the first. */
  nextIgnored() {
    const { ignored } = this.recording;
    const count = ignored[countWhile(ignored, (count) => count <= this.moment.count)] ?? ignored[0];
    if (count) this.stopAt(this.recording.afterInput(count));
  }
}

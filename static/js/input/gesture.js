// One finger's stroke: drag to move, tap to turn, flick down to drop and up to hold.

/** @import { Move } from "./bindings.js" */

/** @typedef {{ x: number, y: number, time: number }} Touch In cells and milliseconds. */

const TAP_CELLS = 0.5;
const TAP_MS = 300;
/** A flick is judged by this much of the stroke's end. */
const FLICK_CELLS = 2;
/** In cells a second. After its first moments a stroke may be a brisk drag, so a flick needs more. */
const FLICK_SPEED = { early: 10, late: 16 };
const EARLY_MS = 250;

export class Gesture {
  #start;
  /** @type {Touch[]} Newest first. */
  #trail;
  /** How far the finger has gone sideways, less the columns already moved. */
  #across = 0;
  #rows = 0;
  /** @type {Set<Move>} The ways that the finger is dragging the piece. */
  #dragging = new Set();

  /** @param {Touch} start */
  constructor(start) {
    this.#start = start;
    this.#trail = [start];
  }

  /**
   * @param {Touch} touch
   * @param {number} room How many rows the piece can fall: a drag never locks it.
   * @returns {Move[]}
   */
  move(touch, room) {
    const [last = this.#start] = this.#trail;
    this.#trail.unshift(touch);
    // A flick is rarely straight, and must not shift the piece that it drops.
    if (this.#isFlick(last, touch)) return [];
    this.#across += touch.x - last.x;
    const columns = Math.trunc(this.#across);
    this.#across -= columns;
    const steps = Array(Math.abs(columns)).fill(columns < 0 ? "left" : "right");
    return [...steps, ...this.#fall(touch, room)];
  }

  /**
   * @param {Touch} touch
   * @param {number} room
   * @returns {Move[]}
   */
  end(touch, room) {
    const stayed = [touch, ...this.#trail].every((at) => distance(this.#start, at) <= TAP_CELLS);
    if (stayed) return touch.time - this.#start.time <= TAP_MS ? ["cw"] : [];
    const from = this.#trail.find((at) => distance(at, touch) >= FLICK_CELLS);
    if (from && this.#isFlick(from, touch)) return [touch.y > from.y ? "drop" : "hold"];
    return this.#fall(touch, room);
  }

  /**
   * A drag is like a held key: only its first step each way is a press, until it turns back.
   *
   * @param {Move} move Each of this stroke's, in order.
   * @returns {boolean} Whether it is a repeat.
   */
  noteStep(move) {
    const isRepeat = this.#dragging.has(move);
    if (move === "left") this.#dragging.delete("right");
    if (move === "right") this.#dragging.delete("left");
    this.#dragging.add(move);
    return isRepeat;
  }

  /**
   * @param {Touch} from
   * @param {Touch} to
   */
  #isFlick(from, to) {
    const height = Math.abs(to.y - from.y);
    const speed = to.time - this.#start.time <= EARLY_MS ? FLICK_SPEED.early : FLICK_SPEED.late;
    return height > Math.abs(to.x - from.x) && 1000 * height >= speed * (to.time - from.time);
  }

  /**
   * @param {Touch} touch
   * @param {number} room
   * @returns {Move[]}
   */
  #fall({ y }, room) {
    const rows = Math.max(0, Math.trunc(y - this.#start.y - this.#rows));
    this.#rows += rows;
    return Array(Math.min(rows, room)).fill("down");
  }
}

/**
 * @param {Touch} a
 * @param {Touch} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

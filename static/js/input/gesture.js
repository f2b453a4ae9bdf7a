// One finger on the board: drag to move, tap to turn, flick down to drop and up to hold.

/** @import { Move } from "./bindings.js" */

/** @typedef {{ x: number, y: number, time: number }} Touch In cells and milliseconds. */

const TAP_CELLS = 0.5;
const TAP_MS = 300;
const FLICK_CELLS = 2.5;
const FLICK_MS = 250;

export class Gesture {
  #start;
  #columns = 0;
  #rows = 0;
  #strayed = false;

  /** @param {Touch} start */
  constructor(start) {
    this.#start = start;
  }

  /**
   * @param {Touch} touch
   * @param {number} room How many rows the piece can fall: a drag never locks it.
   * @returns {Move[]}
   */
  move(touch, room) {
    const { dx, dy, ms } = this.#since(touch);
    this.#strayed ||= Math.hypot(dx, dy) > TAP_CELLS;
    // A flick is rarely straight, and must not shift the piece that it drops.
    if (ms <= FLICK_MS && this.#columns === 0 && Math.abs(dy) > Math.abs(dx)) return [];
    const across = Math.trunc(dx - this.#columns);
    const down = Math.max(0, Math.trunc(dy - this.#rows));
    this.#columns += across;
    this.#rows += down;
    return [
      ...Array(Math.abs(across)).fill(across < 0 ? "left" : "right"),
      ...Array(Math.min(down, room)).fill("down"),
    ];
  }

  /**
   * @param {Touch} touch
   * @returns {Move[]}
   */
  end(touch) {
    const { dx, dy, ms } = this.#since(touch);
    if (!this.#strayed && Math.hypot(dx, dy) <= TAP_CELLS) return ms <= TAP_MS ? ["cw"] : [];
    const upright = this.#columns === 0 && Math.abs(dy) >= Math.max(FLICK_CELLS, Math.abs(dx));
    if (!upright || ms > FLICK_MS) return [];
    return [dy > 0 ? "drop" : "hold"];
  }

  /** @param {Touch} touch */
  #since({ x, y, time }) {
    return { dx: x - this.#start.x, dy: y - this.#start.y, ms: time - this.#start.time };
  }
}

// Where every device's presses meet: moves go through the auto-repeat, which runs on a real timer.

import { Handling } from "./handling.js";

/** @import { GameState } from "../model/state.js" */
/** @import { Action, Move } from "./bindings.js" */
/** @import { Timing } from "./handling.js" */

/** @typedef {Exclude<Action, Move>} Command */

/**
 * @typedef {object} Target
 * @property {() => Timing} timing
 * @property {(move: Move) => void} onMove
 * @property {(command: Command) => void} onCommand
 */

const MOVES = new Set(["left", "right", "down", "drop", "cw", "ccw", "flip", "hold"]);

/**
 * @param {string | undefined} action
 * @returns {action is Move}
 */
export function isMove(action) {
  return MOVES.has(action ?? "");
}

export class Controls {
  #target;
  #handling;
  #timer = 0;

  /** @param {Target} target */
  constructor(target) {
    this.#target = target;
    this.#handling = new Handling(target.timing);
  }

  /**
   * @param {string} source
   * @param {Action} action
   */
  press(source, action) {
    if (isMove(action)) this.#send(this.#handling.press(source, action, performance.now()));
    else this.#target.onCommand(action);
  }

  /** @param {string} source */
  release(source) {
    this.#handling.release(source, performance.now());
    this.#send([]);
  }

  releaseAll() {
    this.#handling.releaseAll();
    this.#send([]);
  }

  /**
   * @param {Readonly<GameState>} game
   * @param {boolean} isNew
   */
  observe(game, isNew) {
    this.#send(this.#handling.observe(game, isNew));
  }

  /** @param {Move[]} moves */
  #send(moves) {
    for (const move of moves) this.#target.onMove(move);
    clearTimeout(this.#timer);
    const wait = Math.ceil(this.#handling.due - performance.now());
    if (wait === Infinity) return;
    this.#timer = setTimeout(() => this.#send(this.#handling.tick(performance.now())), wait);
  }
}

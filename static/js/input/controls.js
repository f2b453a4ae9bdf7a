// Where every device's presses meet, and are sorted into moves and commands.

/** @import { Action, Move } from "./bindings.js" */

/** @typedef {Exclude<Action, Move>} Command */

/**
 * @typedef {object} Hands
 * @property {(source: string, move: Move) => void} press
 * @property {(source: string) => void} release
 * @property {(move: Move) => void} repeat
 * @property {() => void} releaseAll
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
  #hands;
  #onCommand;

  /**
   * @param {Hands} hands
   * @param {(command: Command) => void} onCommand
   */
  constructor(hands, onCommand) {
    this.#hands = hands;
    this.#onCommand = onCommand;
  }

  /**
   * @param {string} source
   * @param {Action} action
   */
  press(source, action) {
    if (isMove(action)) this.#hands.press(source, action);
    else this.#onCommand(action);
  }

  /** @param {string} source */
  release(source) {
    this.#hands.release(source);
  }

  /** @param {Move} move A further step of a drag. */
  repeat(move) {
    this.#hands.repeat(move);
  }

  releaseAll() {
    this.#hands.releaseAll();
  }
}

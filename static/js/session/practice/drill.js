// "Try again": a game's worst mistakes one by one. The player places one piece, and the expert judges it.

import { MAX_ROWS } from "../../model/position.js";
import { whyNoAnswer } from "../review/expert.js";
import { readPosition, stepAt } from "./step.js";

/** @import { Scene } from "../../draw/placements.js" */
/** @import { Puzzle, PuzzleSet } from "../../model/review/puzzles.js" */
/** @import { Advice, Cell, Judgement } from "../../model/review/verdict.js" */
/** @import { GameState, Message } from "../../model/state.js" */
/** @import { Asker } from "../review/expert.js" */
/** @import { Practice } from "./practice.js" */
/** @import { Step } from "./step.js" */

/**
 * @typedef {object} Attempt
 * @property {{ game: Readonly<GameState>, cells: Cell[] }} [placed] With the game before the lock.
 * @property {Judgement} [judgement]
 * @property {string} [failure] Why the expert did not answer.
 */

/** The board stands still from the lock on, so these never rise. */
const WAITING_ROW = "XXXXXXXXX.";

/**
 * @param {Puzzle} puzzle
 * @returns {Step}
 * @throws {import("./step.js").BadPosition}
 */
export function stepOfPuzzle({ sight: { rules, board, tiles, hold, incoming }, unseen }) {
  const waiting = Array(Math.min(incoming, MAX_ROWS)).fill(WAITING_ROW).join("/");
  const parameters = Object.entries({
    rules,
    board,
    tiles: tiles + unseen,
    hold,
    incoming: waiting,
  });
  return stepAt(readPosition(parameters.filter(([, value]) => value)), "opened");
}

export class Drill {
  /** @type {Attempt} */
  attempt = {};
  /** @type {Advice | null} The present puzzle's, once the player has asked for it. */
  solution = null;
  #isFound = false;
  #practice;
  #expert;
  #onChange;

  /**
   * @param {PuzzleSet} set
   * @param {Practice} practice
   * @param {Asker} expert
   * @param {() => void} onChange For what changes while the practice does not.
   */
  constructor(set, practice, expert, onChange) {
    this.set = set;
    this.#practice = practice;
    this.#expert = expert;
    this.#onChange = onChange;
  }

  get isOver() {
    return this.set.done === this.set.puzzles.length;
  }

  /** After the last one, that stays on the board. */
  get puzzle() {
    const { puzzles, done } = this.set;
    return /** @type {Puzzle} */ (puzzles[done] ?? puzzles.at(-1));
  }

  /** @returns {Scene} */
  get scene() {
    const { placed, judgement } = this.attempt;
    const right = this.solution?.cells;
    if (this.isOver) return { game: { ...(placed ?? this.#practice).game, live: null } };
    if (!placed) return { game: this.#practice.game, wrong: this.puzzle.played, right };
    if (!judgement) return { game: placed.game };
    const game = { ...placed.game, live: null };
    return judgement.accepted
      ? { game, right: placed.cells }
      : { game, wrong: placed.cells, right };
  }

  /** Sets the present puzzle up afresh. */
  retry() {
    this.attempt = {};
    this.#practice.add(stepOfPuzzle(this.puzzle), this.#practice.step);
    if (this.isOver) this.#practice.freeze();
  }

  /** Skips the puzzle if it is not solved. After the end, it starts over. */
  next() {
    const { done, found } = this.set;
    const counts = { done: done + 1, found: found + Number(this.#isFound) };
    this.set = { ...this.set, ...(this.isOver ? { done: 0, found: 0 } : counts) };
    this.solution = null;
    this.#isFound = false;
    if (!this.isOver) return this.retry();
    this.#practice.freeze();
    this.#onChange();
  }

  /** The piece goes back to the top, since the solution counts from there. */
  async showSolution() {
    if (this.isOver) return;
    this.retry();
    const { set } = this;
    await this.#consult(async () => {
      const [advice = null] = await this.#expert.ask("advise", this.puzzle.sight);
      if (set === this.set) this.solution = advice;
    });
  }

  /**
   * @param {Readonly<GameState>} before
   * @param {Message} message Each of the practice's.
   */
  async notice(before, message) {
    const { placed } = this.#practice.step;
    const { attempt } = this;
    if (!message.board || !placed || attempt.placed) return;
    this.#practice.freeze();
    const cells = placed.cells.map(({ x, y }) => /** @type {Cell} */ ([x, y]));
    const live = before.live && { ...before.live, y: before.live.y + before.live.drop, drop: 0 };
    attempt.placed = { game: { ...before, live }, cells };
    await this.#consult(async () => {
      const spin = message.award?.spin ?? undefined;
      attempt.judgement = await this.#expert.ask("judge", this.puzzle.sight, cells, spin);
      if (attempt === this.attempt) this.#isFound ||= attempt.judgement.accepted && !this.solution;
    });
  }

  /** @param {() => Promise<void>} question */
  async #consult(question) {
    const { attempt } = this;
    try {
      await question();
      attempt.failure = undefined;
    } catch (error) {
      attempt.failure = whyNoAnswer(error);
    }
    this.#onChange();
  }
}

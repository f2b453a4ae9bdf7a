// The expert's placement for the live piece. It stays on the board until that piece is placed.

import { rowsIn } from "../../model/review/verdict.js";
import { letterOf } from "../../model/shapes.js";
import { ROWS } from "../../model/state.js";
import { playedBoard } from "./step.js";

/** @import { Scene } from "../../draw/placements.js" */
/** @import { Advice, Sight } from "../../model/review/verdict.js" */
/** @import { Asker } from "../review/expert.js" */
/** @import { Practice } from "./practice.js" */
/** @import { Step } from "./step.js" */

export class Hint {
  /** @type {{ step: Step, couldHold: boolean, advice: Advice } | null} */
  #given = null;
  #practice;
  #expert;

  /**
   * @param {Practice} practice
   * @param {Asker} expert
   */
  constructor(practice, expert) {
    this.#practice = practice;
    this.#expert = expert;
  }

  /** @returns {Scene | null} */
  get scene() {
    const { game, step } = this.#practice;
    if (this.#given?.step !== step) return null;
    const { couldHold, advice } = this.#given;
    const isFollowed = game.canHold === couldHold || (couldHold && advice.holds);
    return isFollowed ? { game, right: advice.cells } : null;
  }

  /**
   * @returns {Promise<string>} What to tell the player; nothing if the game has moved on meanwhile.
   * @throws {import("../review/expert.js").NoAnswer}
   */
  async ask() {
    const practice = this.#practice;
    // A picture has no live piece, and its full rows are no part of the game.
    if (practice.step.picture) practice.start();
    const { step, game } = practice;
    const [advice] = game.event ? [] : await this.#expert.ask("advise", sightOf(practice));
    if (step !== practice.step || game.canHold !== practice.game.canHold) return "";
    if (!advice) return "There is no move left. Undo or restart.";
    this.#given = { step, couldHold: game.canHold, advice };
    return `Hint: ${adviceInWords(advice)}`;
  }
}

/** @param {Advice} advice */
export function adviceInWords({ holds, shape, cells, board }) {
  const rows = rowsIn({ board });
  const isCovered = cells.some(([x, y]) =>
    rows.some((row, index) => index + ROWS - rows.length < y && row[x] !== "."),
  );
  const move = isCovered ? `tuck the ${shape} in` : `place the ${shape}`;
  return holds ? `hold, then ${move}.` : `${move} on the ticks.`;
}

/**
 * @param {Practice} practice
 * @returns {Sight}
 */
function sightOf({ game, step }) {
  const { modern, live, next, queue, hold, canHold, incoming } = game;
  return {
    rules: modern ? "srs" : "classic",
    board: playedBoard(step.position).join("/"),
    tiles: [live?.shape ?? 0, ...(modern ? queue : [next ?? 0])].map(letterOf).join(""),
    hold: hold ? letterOf(hold) : "",
    can_hold: modern && canHold,
    incoming,
    b2b: step.checkpoint.b2b(),
    combo: step.checkpoint.combo(),
    aim: modern ? "attack" : "rows",
  };
}

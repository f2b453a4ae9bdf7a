// The expert's two parts in practice: a hint when asked, or judging a review's mistakes one by one.

import { fragmentOf, readPuzzles } from "../../model/review/puzzles.js";
import { Drill, stepOfPuzzle } from "../../session/practice/drill.js";
import { Hint } from "../../session/practice/hint.js";
import { BadPosition } from "../../session/practice/step.js";
import { Expert, whyNoAnswer } from "../../session/review/expert.js";
import { byId, onClick } from "../../ui/dom.js";
import { mainControlOf, showDrill } from "../../ui/practice/drill.js";
import { report } from "../../ui/practice/report.js";
import { showInAddress } from "./address.js";

/** @import { Scene } from "../../draw/placements.js" */
/** @import { Command } from "../../input/controls.js" */
/** @import { PuzzleSet } from "../../model/review/puzzles.js" */
/** @import { GameState, Message } from "../../model/state.js" */
/** @import { Practice } from "../../session/practice/practice.js" */

/**
 * @typedef {object} Coach
 * @property {() => Scene | null} show Updates its own part, and gives what the board is to show.
 * @property {(command: Command) => boolean} obey Whether the command was for it.
 * @property {(before: Readonly<GameState>, message: Message) => void} [notice]
 * @property {() => void} [start]
 */

/**
 * @param {Practice} practice
 * @param {() => void} redraw
 * @returns {Coach}
 */
export function hintingCoach(practice, redraw) {
  const hint = new Hint(practice, new Expert());
  const give = async () => {
    report("The expert is looking…");
    try {
      report(await hint.ask());
    } catch (error) {
      report(`Cannot give a hint: ${whyNoAnswer(error)}.`, true);
    }
    redraw();
  };
  let wasShown = false;
  return {
    show() {
      const { scene } = hint;
      if (wasShown && !scene) report("");
      wasShown = scene !== null;
      return scene;
    },
    obey(command) {
      if (command === "hint") give();
      return command === "hint";
    },
  };
}

/**
 * @param {string} fragment
 * @returns {PuzzleSet} Each of its positions can be played.
 * @throws {BadPosition}
 */
export function readDrill(fragment) {
  const set = readPuzzles(fragment);
  if (!set) throw new BadPosition("its list of mistakes is damaged or cut short");
  for (const puzzle of set.puzzles) stepOfPuzzle(puzzle);
  return set;
}

/**
 * @param {PuzzleSet} set
 * @param {Practice} practice
 * @param {() => void} redraw
 * @returns {Coach}
 */
export function drillingCoach(set, practice, redraw) {
  const drill = new Drill(set, practice, new Expert(), redraw);
  document.body.classList.add("drilling");
  onClick("#drill-next", () => {
    drill.next();
    showInAddress(fragmentOf(drill.set));
  });
  // A file from disk is open only in the tab that opened this one.
  onClick("#drill-back", () => !set.game && opener && !opener.closed && window.close());
  return {
    start: () => drill.retry(),
    notice: (before, message) => drill.notice(before, message),
    show() {
      showDrill(drill);
      return drill.scene;
    },
    obey(command) {
      if (command === "confirm" || command === "pause") mainControlOf(drill)?.click();
      else if (command === "redo") byId("drill-next").click();
      else if (command === "undo" || command === "restart") drill.retry();
      else if (command === "hint") drill.showSolution();
      else return false;
      return true;
    },
  };
}

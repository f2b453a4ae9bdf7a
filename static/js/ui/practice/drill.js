// The bar of "Try again": how far the player is, what the expert says, and what can be done next.

import { reasonOf, withStop } from "../../model/review/verdict.js";
import { withQuery } from "../../net/api.js";
import { adviceInWords } from "../../session/practice/hint.js";
import { byId, setText } from "../dom.js";

/** @import { Drill } from "../../session/practice/drill.js" */

/**
 * @param {Drill} drill
 * @returns {HTMLElement | null} The control that Enter presses.
 */
export function mainControlOf({ isOver, attempt: { judgement, failure } }) {
  if (isOver) return byId("drill-back");
  if (judgement?.accepted) return byId("drill-next");
  return judgement || failure ? byId("drill-retry") : null;
}

/** @param {Drill} drill */
export function showDrill(drill) {
  const { set, puzzle, isOver } = drill;
  const { puzzles, done, game } = set;
  const isRight = !isOver && drill.attempt.judgement?.accepted === true;
  const [tone, text] = wordsOf(drill);
  setText("drill-count", isOver ? "Done" : `${done + 1} of ${puzzles.length}`);
  setText("drill-text", text);
  byId("drill").dataset.tone = tone;
  const onward = done + 1 < puzzles.length ? "Next" : "Finish";
  setText("drill-next", isOver ? "Start over" : isRight ? onward : "Skip");
  setText("drill-back", isOver ? "Back to the review" : "Review");
  const moment = game ? `${puzzle.t}` : "";
  byId("drill-back").setAttribute("href", withQuery("replay", { game, t: moment }));
  for (const id of ["drill-retry", "drill-hint"]) byId(id).hidden = isOver;
  const main = mainControlOf(drill);
  for (const control of byId("drill").querySelectorAll(".button")) {
    control.classList.toggle("main", control === main);
  }
}

/**
 * @param {Drill} drill
 * @returns {[tone: string, text: string]}
 */
function wordsOf({ set, puzzle, isOver, solution, attempt: { placed, judgement, failure } }) {
  if (isOver) return ["", `You found ${set.found} of ${set.puzzles.length} without a hint.`];
  if (failure) return ["wrong", `Cannot ask the expert: ${failure}.`];
  if (judgement?.accepted) {
    const how = judgement.grade === "best" ? "a best move" : "nearly as good as the best move";
    return ["right", `Right! That is ${how}.`];
  }
  if (judgement) return ["wrong", `Not yet: ${withStop(reasonOf(judgement))}`];
  if (placed) return ["", "The expert is looking…"];
  if (solution) return ["", `Solution: ${adviceInWords(solution)}`];
  return ["", `Find a better move than the crossed one (${reasonOf(puzzle)}).`];
}

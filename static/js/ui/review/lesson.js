// The words that go with a slip on the board, and the buttons that lead on from it.

import { reasonOf, SLIP_NAMES, withStop } from "../../model/review/verdict.js";
import { byId, setText } from "../dom.js";

/** @import { Advice } from "../../model/review/verdict.js" */
/** @import { Lesson } from "../../session/review/lesson.js" */

/**
 * @param {Lesson | null} lesson
 * @param {boolean} hasMistakes
 */
export function showLesson(lesson, hasMistakes) {
  for (const id of ["previous-mistake", "next-mistake"]) {
    byId(id).ariaDisabled = String(!hasMistakes);
  }
  byId("line").ariaDisabled = String(!lesson);
  byId("wrong").hidden = !lesson || lesson.step > 0;
  byId("right").hidden = !lesson;
  byId("lesson-title").className = lesson && !lesson.advice ? `sign ${lesson.slip.grade}` : "";
  const { title, text, right, button } = wordsOf(lesson);
  setText("lesson-title", title);
  setText("lesson-text", text);
  setText("right", right);
  setText("line", button);
}

/** @param {Lesson | null} lesson */
function wordsOf(lesson) {
  const button = "Expert’s line";
  if (!lesson) {
    const text = "Go to a mistake, or to a mark on the graph, to see the better move.";
    return { title: "", text, right: "", button };
  }
  const { slip, advice, step, line } = lesson;
  if (advice) {
    return {
      title: `Expert’s line, ${step} of ${line?.length}:`,
      text: describe(advice),
      right: "The expert’s move",
      button: step === line?.length ? "Compare again" : "Next move",
    };
  }
  return {
    title: `${SLIP_NAMES[slip.grade]?.one} at piece ${slip.piece.toLocaleString()}:`,
    text: withStop(reasonOf(slip)),
    right: slip.best_holds ? "Better, after a hold" : "Better",
    button,
  };
}

/** @param {Advice} advice */
function describe({ shape, holds, cleared }) {
  const clears = cleared ? `, which clears ${cleared} ${cleared === 1 ? "row" : "rows"}` : "";
  return `${holds ? "hold, then " : ""}place the ${shape}${clears}.`;
}

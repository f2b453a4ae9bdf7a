// From the pages of a fumen to steps of a practice, and back.

import { commentAfter, readQuiz, writeQuiz } from "../../model/fumen/quiz.js";
import { painted } from "../../model/picture.js";
import { EMPTY_ROW, isFull } from "../../model/position.js";
import { playedBoard, readPosition, stepAt } from "./step.js";

/** @import { Page } from "../../model/fumen/format.js" */
/** @import { Step } from "./step.js" */

const PIECES_READ = 1000;
const PIECES_WRITTEN = 70;
/** The live piece and the previews. */
const PIECES_SHOWN = 6;

/**
 * Without a quiz, the queue is the pieces that the pages place from here on, and then new bags.
 *
 * @param {Page[]} pages
 * @param {number} index
 * @returns {Step}
 */
export function stepOfPage(pages, index) {
  const { board, garbage, piece, comment } = /** @type {Page} */ (pages[index]);
  const fresh = readPosition([]);
  const quiz = readQuiz(comment);
  const placed = pages.slice(index).map((page) => (page.lock && page.piece?.letter) || "");
  const tiles = quiz?.tiles ?? (placed.join("") || (piece?.letter ?? "")) + fresh.tiles;
  const position = {
    ...fresh,
    board,
    tiles: tiles.slice(0, PIECES_READ),
    hold: quiz?.hold ?? "",
    incoming: garbage === EMPTY_ROW || isFull(garbage) ? [] : [garbage],
  };
  const picture = piece ? painted(board, piece.cells, piece.letter) : board;
  return { ...stepAt(position, "opened"), picture };
}

/**
 * @param {Step[]} steps
 * @returns {Page[]} One for each piece that was placed, and one for the last position.
 */
export function pagesOfSteps(steps) {
  /** @type {Page[]} */
  const pages = [];
  for (const [index, { position }] of steps.entries()) {
    const piece = steps[index + 1]?.placed ?? null;
    if (!piece && index < steps.length - 1) continue;
    const { hold, tiles, incoming } = position;
    const before = pages.at(-1);
    const inherited = before ? commentAfter(before) : "";
    const quiz = readQuiz(inherited);
    const stillHolds =
      quiz?.hold === hold && quiz.tiles.length >= PIECES_SHOWN && tiles.startsWith(quiz.tiles);
    pages.push({
      board: piece ? playedBoard(position) : position.board,
      garbage: incoming[0] ?? EMPTY_ROW,
      piece,
      comment: stillHolds
        ? inherited
        : writeQuiz({ hold, tiles: tiles.slice(0, PIECES_WRITTEN), sequel: "" }),
      lock: true,
      rise: false,
      mirror: false,
    });
  }
  return pages;
}

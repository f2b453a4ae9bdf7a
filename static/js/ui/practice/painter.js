// Painting cells with a mouse or a finger. One stroke is one step to undo.

import { colourOf } from "../../draw/palette.js";
import { letterAt, painted } from "../../model/picture.js";
import { LETTERS } from "../../model/position.js";
import { COLUMNS, ROWS } from "../../model/state.js";
import { stepAt } from "../../session/practice/step.js";
import { byId, element } from "../dom.js";

/** @import { Point } from "../../model/shapes.js" */
/** @import { Practice } from "../../session/practice/practice.js" */
/** @import { Step } from "../../session/practice/step.js" */

const ROWS_ABOVE = 3;
/** @type {Record<string, string>} */
const NAMES = { X: "Grey", ".": "Erase" };

export class Painter {
  #practice;
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {string | null} With none, a finger on the board steers the piece. */
  #brush = null;
  /** @type {{ pointer: number, letter: string, last: Point, draft: Step | null } | null} */
  #stroke = null;

  /** @param {Practice} practice */
  constructor(practice) {
    this.#practice = practice;
    for (const letter of ["X", ...LETTERS.slice(1, -1), "."]) {
      const button = element("button", NAMES[letter] ?? letter);
      button.addEventListener("click", () => this.choose(letter === this.#brush ? null : letter));
      this.#buttons.set(letter, button);
      byId("brushes").append(button);
    }
    for (const id of ["well", "above"]) {
      byId(id).addEventListener("pointerdown", (event) => this.#start(event));
    }
    addEventListener("pointermove", (event) => this.#extend(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        this.#stroke = null;
      });
    }
  }

  /** @param {string | null} brush */
  choose(brush) {
    this.#brush = brush;
    this.show();
  }

  show() {
    document.body.classList.toggle("painting", this.#brush !== null);
    for (const [letter, button] of this.#buttons) {
      button.ariaPressed = String(letter === this.#brush);
      button.style.background = colourOf(LETTERS.indexOf(letter));
    }
  }

  /** @param {PointerEvent} event A stroke that starts on the brush's own colour erases. */
  #start(event) {
    if (!this.#brush || event.button !== 0) return;
    event.stopPropagation();
    const last = cellUnder(event);
    const erases = letterAt(this.#practice.step.position.board, last) === this.#brush;
    const letter = erases ? "." : this.#brush;
    this.#stroke = { pointer: event.pointerId, letter, last, draft: null };
    this.#extend(event);
  }

  /** @param {PointerEvent} event */
  #extend(event) {
    const stroke = this.#stroke;
    if (stroke?.pointer !== event.pointerId) return;
    const { position } = this.#practice.step;
    const top = position.modern ? -ROWS_ABOVE : 0;
    const cells = line(stroke.last, cellUnder(event))
      .filter(({ x, y }) => x >= 0 && x < COLUMNS && y >= top && y < ROWS)
      .filter((cell) => letterAt(position.board, cell) !== stroke.letter);
    stroke.last = cellUnder(event);
    if (cells.length === 0) return;
    const board = painted(position.board, cells, stroke.letter);
    const step = stepAt({ ...position, board }, "edited");
    this.#practice.add(step, stroke.draft);
    stroke.draft = step;
  }
}

/** @param {PointerEvent} event */
function cellUnder({ clientX, clientY }) {
  const { left, top, width } = byId("board").getBoundingClientRect();
  const size = width / COLUMNS;
  return { x: Math.floor((clientX - left) / size), y: Math.floor((clientY - top) / size) };
}

/**
 * A quick hand crosses several cells between two events.
 *
 * @param {Point} from
 * @param {Point} to
 */
function line(from, to) {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: Math.round(from.x + ((to.x - from.x) * step) / steps),
    y: Math.round(from.y + ((to.y - from.y) * step) / steps),
  }));
}

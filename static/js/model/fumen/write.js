// Writes pages as a fumen.

import { COLUMNS, ROWS } from "../state.js";
import {
  BadFumen,
  CELLS,
  COLOURS,
  cellsAt,
  DIGITS,
  FACINGS,
  FLAGS,
  fieldAfter,
  fieldOf,
  HEIGHT,
  MAX_PAGES,
  SAME,
  TEXT,
} from "./format.js";
import { commentAfter } from "./quiz.js";

/** @import { Page, Placement } from "./format.js" */

const TOO_HIGH = `a fumen has only ${HEIGHT} rows`;

/**
 * @param {Page[]} pages Each comment has at most 4,095 characters once it is escaped.
 * @returns {string}
 * @throws {BadFumen}
 */
export function writeFumen(pages) {
  if (pages.length > MAX_PAGES) throw new BadFumen("a fumen has at most 2,000 pages");
  if (pages.some(({ board }) => board.length > HEIGHT)) throw new BadFumen(TOO_HIGH);
  const fields = pages.map((page, index) => runsOf(page, pages[index - 1]));
  const unchanged = digits(SAME * CELLS + CELLS - 1, 2);
  let text = "v115@";
  let repeats = 0;
  for (const [index, page] of pages.entries()) {
    if (repeats > 0) {
      repeats--;
    } else if (fields[index] === unchanged) {
      while (repeats < DIGITS.length - 1 && fields[index + repeats + 1] === unchanged) repeats++;
      text += unchanged + digits(repeats, 1);
    } else {
      text += fields[index];
    }
    text += actionOf(page, pages[index - 1]);
  }
  // Fumen's editor puts these marks in, so that a forum can wrap the line.
  return text.replace(/.{47}(?=.)/g, "$&?");
}

/**
 * @param {Page} page
 * @param {Page} [before]
 */
function runsOf(page, before) {
  const base = before ? fieldAfter(before) : [];
  const changes = fieldOf(page).map((code, index) => SAME + code - (base[index] ?? 0));
  let [text, start] = ["", 0];
  for (const [index, change] of changes.entries()) {
    if (change === changes[index + 1]) continue;
    text += digits(change * CELLS + index - start, 2);
    start = index + 1;
  }
  return text;
}

/**
 * @param {Page} page
 * @param {Page} [before]
 */
function actionOf({ piece, comment, lock, rise, mirror }, before) {
  const hasComment = comment !== (before ? commentAfter(before) : "");
  const flags =
    (rise ? FLAGS.rise : 0) +
    (mirror ? FLAGS.mirror : 0) +
    (before ? 0 : FLAGS.colours) +
    (hasComment ? FLAGS.comment : 0) +
    (lock ? 0 : FLAGS.unlocked);
  const action = digits(32 * CELLS * flags + (piece ? codeOf(piece) : 0), 3);
  return hasComment ? action + textOf(comment) : action;
}

/** @param {Placement} piece Its cells decide, since a classic piece has no facing. */
function codeOf({ letter, facing, cells }) {
  const places = cells.map(({ x, y }) => (y + HEIGHT - ROWS) * COLUMNS + x);
  if (places.some((place) => place < 0)) throw new BadFumen(TOO_HIGH);
  for (const tried of [facing, 0, 1, 2, 3]) {
    const place = places.find((place) =>
      cellsAt(letter, tried, place).every(({ x, y }) => cells.some((c) => c.x === x && c.y === y)),
    );
    if (place !== undefined)
      return 32 * place + 8 * (FACINGS[tried] ?? 0) + COLOURS.indexOf(letter);
  }
  throw new BadFumen(`those cells are no ${letter}`);
}

/** @param {string} comment */
function textOf(comment) {
  const text = escape(comment);
  const groups = (text.match(/.{1,4}/g) ?? []).map((group) =>
    [...group].reduceRight((sum, c) => TEXT.base * sum + c.charCodeAt(0) - TEXT.first, 0),
  );
  return digits(text.length, 2) + groups.map((group) => digits(group, TEXT.digits)).join("");
}

/**
 * @param {number} value
 * @param {number} length
 */
function digits(value, length) {
  return Array.from({ length }, (_, index) => DIGITS[(value >> (6 * index)) & 63]).join("");
}

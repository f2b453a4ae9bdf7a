// Finds a fumen in what somebody pasted, and reads its pages.

import { trimmed } from "../position.js";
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
  HEIGHT,
  MAX_PAGES,
  SAME,
  TEXT,
} from "./format.js";
import { commentAfter } from "./quiz.js";

/** @import { Page, Placement } from "./format.js" */

const MAX_LENGTH = 500_000;
/** It ends where a link, a quotation or a sentence would go on. */
const FUMEN = /[vmd](1\d\d)@([^&#()[\]<>"'`|,.;\u00a1-\uffff]*)/i;

/** @param {string} text */
export function holdsFumen(text) {
  return /[vmd]1\d\d(@|%(25)?40)/i.test(text);
}

/**
 * @param {string} text
 * @returns {Page[]} At least one.
 * @throws {BadFumen}
 */
export function readFumen(text) {
  if (text.length > MAX_LENGTH) throw new BadFumen("it is longer than 500,000 characters");
  // A link inside another link is encoded twice.
  const [, version, rest = ""] = FUMEN.exec(unescape(unescape(text))) ?? [];
  if (!version) throw new BadFumen("there is no “v115@” in it");
  if (version !== "115") {
    throw new BadFumen(`it is of version ${version}. Fumen’s own editor can save it as 115`);
  }
  const words = rest.replaceAll("?", "").trim().split(/\s+/);
  try {
    return readPages(words.join(""));
  } catch (error) {
    // White space may be a wrapped line, or the end of the fumen.
    if (words.length === 1) throw error;
    return readPages(words[0] ?? "");
  }
}

/** @param {string} data */
function readPages(data) {
  const [stray] = /[^A-Za-z0-9+/]/.exec(data) ?? [];
  if (stray) throw new BadFumen(`it holds “${stray}”, which no fumen does`);
  const reader = new Reader(data);
  /** @type {Page[]} */
  const pages = [];
  do {
    if (pages.length === MAX_PAGES) throw new BadFumen("it has more than 2,000 pages");
    pages.push(reader.page(pages.at(-1)));
  } while (!reader.isDone);
  return pages;
}

class Reader {
  #data;
  #at = 0;
  #pageNumber = 0;
  /** How many more pages store no field, since it does not change. */
  #unchanged = 0;

  /** @param {string} data */
  constructor(data) {
    this.#data = data;
  }

  get isDone() {
    return this.#at === this.#data.length;
  }

  /**
   * @param {Page} [before]
   * @returns {Page}
   */
  page(before) {
    this.#pageNumber++;
    const letters = this.#field(before ? fieldAfter(before) : Array(CELLS).fill(0));
    const rows = letters.match(/.{10}/g) ?? [];
    const action = this.#number(3);
    const flags = Math.floor(action / 32 / CELLS);
    if (flags >= 2 * FLAGS.unlocked) throw this.#fault("has flags that no fumen has");
    const inherited = before ? commentAfter(before) : "";
    return {
      board: trimmed(rows.slice(0, HEIGHT)),
      garbage: letters.slice(-COLUMNS),
      piece: this.#piece(action),
      comment: flags & FLAGS.comment ? this.#comment() : inherited,
      lock: !(flags & FLAGS.unlocked),
      rise: !!(flags & FLAGS.rise),
      mirror: !!(flags & FLAGS.mirror),
    };
  }

  /** @param {number[]} before */
  #field(before) {
    let letters = "";
    const isStored = this.#unchanged === 0;
    if (!isStored) this.#unchanged--;
    while (letters.length < CELLS) {
      const run = isStored ? this.#number(2) : SAME * CELLS + CELLS - 1;
      const [change, length] = [Math.floor(run / CELLS) - SAME, (run % CELLS) + 1];
      if (letters.length + length > CELLS) throw this.#fault("has more cells than a field");
      for (const code of before.slice(letters.length, letters.length + length)) {
        const letter = COLOURS[code + change];
        if (!letter) throw this.#fault("has a cell of no known colour");
        letters += letter;
      }
      if (isStored && change === 0 && length === CELLS) this.#unchanged = this.#number(1);
    }
    return letters;
  }

  /**
   * @param {number} action
   * @returns {Placement | null}
   */
  #piece(action) {
    const letter = COLOURS[action % 8] ?? ".";
    if (letter === ".") return null;
    const facing = FACINGS[(action >> 3) % 4] ?? 0;
    const cells = cellsAt(letter, facing, (action >> 5) % CELLS);
    if (cells.some(({ x, y }) => x < 0 || x >= COLUMNS || y < ROWS - HEIGHT || y >= ROWS)) {
      throw this.#fault("has a piece outside the field");
    }
    return { letter, facing, cells };
  }

  #comment() {
    const length = this.#number(2);
    let text = "";
    while (text.length < length) {
      const group = this.#number(TEXT.digits);
      for (let index = 0; index < TEXT.group; index++) {
        const code = Math.floor(group / TEXT.base ** index) % TEXT.base;
        text += String.fromCharCode(TEXT.first + code);
      }
    }
    return unescape(text.slice(0, length));
  }

  /** @param {number} digits */
  #number(digits) {
    const text = this.#data.slice(this.#at, this.#at + digits);
    if (text.length < digits) throw this.#fault("is cut short");
    this.#at += digits;
    return [...text].reduceRight((value, digit) => 64 * value + DIGITS.indexOf(digit), 0);
  }

  /** @param {string} what */
  #fault(what) {
    return new BadFumen(`page ${this.#pageNumber} ${what}`);
  }
}

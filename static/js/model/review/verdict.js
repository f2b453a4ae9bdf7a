// What the review module says about a game, and the page's words for it.

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade */

/**
 * One lock of a game, as far as it is known without a search.
 *
 * @typedef {object} Lock
 * @property {number} t
 * @property {number} ms Since the lock before.
 * @property {number} height Of the stack after it.
 * @property {number} sent
 * @property {number} received Since the lock before.
 * @property {number} lines Cleared so far.
 * @property {number} faults
 */

/**
 * What the player could see when a piece entered. A review's may have more keys.
 *
 * @typedef {object} Sight
 * @property {"srs" | "classic"} rules
 * @property {string} board Rows joined by `/`.
 * @property {string} tiles The live piece, and then the previews.
 * @property {string} hold
 * @property {boolean} can_hold
 * @property {number} incoming
 * @property {boolean} b2b
 * @property {number} combo
 * @property {"attack" | "rows" | "dig"} aim
 */

/**
 * @typedef {object} Ruling
 * @property {number} loss
 * @property {Grade} grade
 * @property {string | null} reason
 * @property {Cell[]} best
 * @property {boolean} best_holds
 */

/** @typedef {Ruling & { accepted: boolean }} Judgement Of a placement in practice. */
/** @typedef {Ruling & { piece: number, t: number, played: Cell[] }} Verdict `piece` counts from 1. */
/** @typedef {Verdict & { sight: Sight }} Slip An inaccuracy or worse. */

/**
 * @typedef {object} Summary
 * @property {number | null} accuracy
 * @property {string | null} why The game was lost.
 * @property {{ t: number, piece: number | null } | null} decided
 * @property {Record<Grade, number>} grades
 * @property {number[]} worst Pieces, the worst first.
 */

/**
 * One placement of the expert's line.
 *
 * @typedef {object} Advice
 * @property {Cell[]} cells
 * @property {string} shape
 * @property {boolean} holds
 * @property {string} board The one that it lands on.
 * @property {number} cleared
 */

/** @type {Partial<Record<Grade, { one: string, many: string }>>} */
export const SLIP_NAMES = {
  inaccuracy: { one: "Inaccuracy", many: "Inaccuracies" },
  mistake: { one: "Mistake", many: "Mistakes" },
  blunder: { one: "Blunder", many: "Blunders" },
};

/** @param {{ reason: string | null }} ruling */
export function reasonOf({ reason }) {
  return reason ?? "the expert has a better move";
}

/** @param {string} words A reason may already end in a question mark. */
export function withStop(words) {
  return words.endsWith("?") ? words : `${words}.`;
}

/** @param {{ board: string }} seen */
export function rowsIn({ board }) {
  return board ? board.split("/") : [];
}

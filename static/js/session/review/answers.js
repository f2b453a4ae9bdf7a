// What the worker can be asked. Only this file calls the review module.

import * as engine from "../../model/generated/review.js";

/** @import { Advice, Cell, Judgement, Lock, Sight, Slip, Summary, Verdict } from "../../model/review/verdict.js" */

/** @typedef {{ judged: number, slips: Slip[], summary: Summary, isDone: boolean }} Batch */

/** No other question waits for longer than this, and the page hears no more often. */
const BATCH_MS = 80;

/** @type {Map<number, engine.Review>} Those under way, by the game's place in its file. */
const reviews = new Map();

/**
 * @param {string} file
 * @param {number} index
 * @returns {Lock[]}
 */
export function open(file, index) {
  close(index);
  const review = engine.Review.open(file, index);
  reviews.set(index, review);
  return JSON.parse(review.outline());
}

/**
 * @param {number} index Of a game that is open. Its last batch closes it.
 * @param {number} most
 * @returns {Batch}
 */
export function judgeMore(index, most) {
  const review = /** @type {engine.Review} */ (reviews.get(index));
  const deadline = performance.now() + BATCH_MS;
  const slips = [];
  let judged = 0;
  let isDone = false;
  do {
    const text = review.next();
    isDone = text === undefined;
    if (text === undefined) break;
    /** @type {[Verdict, Sight | null]} */
    const [verdict, sight] = JSON.parse(text);
    if (sight) slips.push({ ...verdict, sight });
  } while (++judged < most && performance.now() < deadline);
  const summary = JSON.parse(review.summary());
  if (isDone) close(index);
  return { judged, slips, summary, isDone };
}

/** @param {number} index */
export function close(index) {
  reviews.get(index)?.free();
  reviews.delete(index);
}

/**
 * @param {string} file A solo game's, which is not to be judged.
 * @returns {Lock[]}
 */
export function outline(file) {
  const review = engine.Review.open(file, 0);
  const locks = JSON.parse(review.outline());
  review.free();
  return locks;
}

/**
 * @param {Sight} sight
 * @returns {Advice[]}
 */
export function advise(sight) {
  return JSON.parse(engine.advise(JSON.stringify(sight)));
}

/**
 * @param {Sight} sight
 * @param {Cell[]} cells
 * @param {string} [spin]
 * @returns {Judgement}
 */
export function judge(sight, cells, spin) {
  return JSON.parse(engine.judge(JSON.stringify(sight), JSON.stringify(cells), spin));
}

// Where a sprint's time went.

/** @import { Lock } from "./verdict.js" */

/** @typedef {{ from: number, to: number, piece: number, ms: number }} Split Rows `from` to `to`. */

const ROWS_PER_SPLIT = 10;

/**
 * @param {Lock[]} locks
 * @param {number} goal
 * @returns {Split[]} Those that were completed, each with the piece that did so.
 */
export function splitsOf(locks, goal) {
  const splits = [];
  let done = 0;
  let since = 0;
  for (const [index, { lines, t }] of locks.entries()) {
    while (done < goal && lines >= Math.min(done + ROWS_PER_SPLIT, goal)) {
      const to = Math.min(done + ROWS_PER_SPLIT, goal);
      splits.push({ from: done + 1, to, piece: index + 1, ms: t - since });
      done = to;
      since = t;
    }
  }
  return splits;
}

/**
 * @param {Split[]} splits
 * @param {number} goal
 * @param {number} ms For the whole goal.
 * @returns {number[]} What each would take if every row took as long.
 */
export function atEvenPace(splits, goal, ms) {
  return splits.map(({ from, to }) => (ms * (to - from + 1)) / goal);
}

/**
 * @param {Lock[]} locks
 * @param {"ms" | "faults"} cost
 * @param {number} count
 * @returns {{ piece: number, amount: number }[]} The pieces with most of it, the earlier first.
 */
export function costliest(locks, cost, count) {
  return locks
    .map((lock, index) => ({ piece: index + 1, amount: lock[cost] }))
    .filter(({ amount }) => amount > 0)
    .sort((one, other) => other.amount - one.amount)
    .slice(0, count);
}

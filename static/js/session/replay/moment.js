// A place in a recorded game. A time alone is not enough, since many inputs may share one.

/**
 * @typedef {object} Moment
 * @property {number} count How many inputs have been played.
 * @property {number} time From that of the last of those, up to that of the next.
 */

/** @type {Moment} */
export const START = { count: 0, time: 0 };

/**
 * @param {Moment} one
 * @param {Moment} other
 */
export function isBefore(one, other) {
  return (one.count - other.count || one.time - other.time) < 0;
}

/**
 * A binary search.
 *
 * @template T
 * @param {T[]} items All those that pass come first.
 * @param {(item: T) => boolean} passes
 * @returns {number} How many pass.
 */
export function countWhile(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(/** @type {T} */ (items[middle]))) low = middle + 1;
    else high = middle;
  }
  return low;
}

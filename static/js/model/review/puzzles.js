// The mistakes that "Try again" goes through, and the fragment of practice's address that holds them.

/** @import { Cell, Sight } from "./verdict.js" */

/**
 * @typedef {object} Puzzle
 * @property {number} t
 * @property {Sight} sight
 * @property {string} unseen The piece that a first hold brings into the previews.
 * @property {Cell[]} played
 * @property {string | null} reason
 */

/**
 * @typedef {object} PuzzleSet
 * @property {Puzzle[]} puzzles
 * @property {string} game Its id, or nothing for a file from disk.
 * @property {number} done How many lie behind the player.
 * @property {number} found How many of those were solved without a hint.
 */

/** @param {PuzzleSet} set */
export function fragmentOf({ puzzles, game, done, found }) {
  // The list comes last, so that a link which was cut short cannot be read at all.
  const parts = { game, done: `${done}`, found: `${found}`, mistakes: JSON.stringify(puzzles) };
  return `#retry&${new URLSearchParams(parts)}`;
}

/** @param {string} fragment */
export function holdsPuzzles(fragment) {
  return fragment.startsWith("#retry");
}

/**
 * @param {string} fragment
 * @returns {PuzzleSet | null} `null` if it is damaged.
 */
export function readPuzzles(fragment) {
  const parts = new URLSearchParams(fragment.slice(1));
  try {
    const puzzles = JSON.parse(parts.get("mistakes") ?? "");
    const [done = 0, found = 0] = ["done", "found"].map((name) => Number(parts.get(name)));
    const isCounted = [found, done - found, puzzles.length - done].every(isCount);
    if (!isCounted || puzzles.length === 0 || !puzzles.every(isPuzzle)) return null;
    return { puzzles, game: parts.get("game") ?? "", done, found };
  } catch {
    return null;
  }
}

/** @param {Puzzle} puzzle It throws if the parts that hold other parts are missing. */
function isPuzzle({ t, sight, unseen, played, reason }) {
  const texts = [sight.rules, sight.board, sight.tiles, sight.hold, unseen, reason ?? ""];
  return (
    texts.every((text) => typeof text === "string") &&
    [t, sight.incoming].every(isCount) &&
    played.length === 4 &&
    played.every(([x, y]) => Number.isInteger(x) && Number.isInteger(y))
  );
}

/** @param {number} value */
function isCount(value) {
  return Number.isInteger(value) && value >= 0;
}

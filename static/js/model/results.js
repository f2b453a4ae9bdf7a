// The server's record of an ended game, and what follows from it.

import { contestNamed, formatResult, modeOf, resultOf } from "./mode.js";

/**
 * @typedef {object} Result
 * @property {string} id
 * @property {string | null} name
 * @property {boolean} guest Whether it was played under an owned name without the key.
 * @property {boolean} [owned] Whether it is on a player's profile.
 * @property {string} setup
 * @property {string} event
 * @property {number} ms
 * @property {number} score
 * @property {number} lines
 * @property {number} pieces
 * @property {number} keys
 * @property {number | null} presses Keys that were no repeats. An old game has none.
 * @property {number | null} finesse Faults. An old or a classic game has none.
 * @property {number} attack
 * @property {string[]} opponents Each one's name, or its game's id if it has none.
 * @property {string[]} [guest_opponents] Those of them that were guests.
 * @property {string} ended
 * @property {boolean} replay Whether its inputs were kept.
 * @property {boolean} arranged Whether its tiles or board were chosen.
 * @property {string | null} match
 * @property {number | null} place In its match.
 * @property {string | null} party
 * @property {number | null} round In its party.
 * @property {{ before: number, after: number }} [rating] If it was rated.
 * @property {boolean} [undecided] Whether its match goes on.
 * @property {Rank} [standing] For a game with no name, the rank that a name would give it.
 * @property {string} [unranked] Why it has no `standing`.
 */

/**
 * @typedef {object} Rank
 * @property {string} mode
 * @property {string} by
 * @property {number} rank
 * @property {boolean} best Whether its name has no better game.
 * @property {{ id: string, score: number, ms: number, rank: number }} [best_game] If it has one.
 */

/**
 * @param {Rank} rank
 * @returns {string} Such as `scripts’ Classic board`.
 */
export function boardOf({ mode, by }) {
  return `${by === "scripts" ? "scripts’ " : ""}${contestNamed(mode)?.title ?? mode} board`;
}

/**
 * @param {Result} result A solo game's.
 * @returns {string} The figure that it was played for, or how far it came.
 */
export function formatOutcome({ setup, event, ms, lines, score }) {
  const { goal, kind } = modeOf(new URLSearchParams(setup));
  if (event !== "finished" && goal?.parameter === "goal") return `${lines}/${goal.amount} rows`;
  // A result does not say how many of its rows were garbage.
  if (event !== "finished" && goal?.parameter === "cheese") return "Unfinished";
  return formatResult(kind, resultOf(kind, { score, ms }) ?? 0);
}

/** @param {Result} result A solo game's. */
export function titleOfGame({ setup }) {
  return modeOf(new URLSearchParams(setup)).kind.title;
}

/** @param {Result} result A game of the match. */
export function titleOfMatch({ round, opponents }) {
  if (round) return `Party round ${round}`;
  return opponents.length > 1 ? "Party round" : "Match";
}

/**
 * @param {Result} result
 * @returns {string[][]} Each figure's label and value.
 */
export function ratesOf({ attack, ms, presses, finesse, pieces }) {
  return [
    ["Attack/min", formatRatio(60_000 * attack, ms, 1)],
    ...(presses === null ? [] : [["Keys/piece", formatRatio(presses, pieces, 2)]]),
    ...(finesse === null ? [] : [["Faults", finesse.toLocaleString()]]),
  ];
}

/**
 * @param {number} amount
 * @param {number} per
 * @param {number} decimals
 */
export function formatRatio(amount, per, decimals) {
  return per > 0 ? (amount / per).toFixed(decimals) : "–";
}

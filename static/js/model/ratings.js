// Ratings and profiles, as the server gives them.

/** @import { Result } from "./results.js" */

/**
 * @typedef {object} Rating
 * @property {number} rating
 * @property {number} deviation
 * @property {number} matches
 * @property {boolean} provisional
 */

/** @typedef {Rating & { name: string }} Rung */
/** @typedef {{ ratings: Rung[], next?: string }} LadderPage */
/** @typedef {{ before: number, after: number }} Change */

/**
 * The opponent in a match of two: a player, or a built-in bot with its rating.
 *
 * @typedef {{ name: string, rating?: number }} Rival
 */

/**
 * What a player has done as a person, or else as a script. One who did both has the latter in `scripts`.
 *
 * @template T
 * @typedef {T & { by: string, scripts?: T & { by: string } }} Divided
 */

/** @typedef {Result & { history: Pick<Result, "ended" | "score" | "ms">[] }} Best */
/** @typedef {Rating & { history: (Change & { ended: string })[] }} Career */
/** @typedef {{ name: string, owned: boolean, wins: number, losses: number }} Opponent */

/**
 * @typedef {object} Profile
 * @property {string} name
 * @property {number} games
 * @property {Record<"ms" | "lines" | "pieces" | "matches" | "wins", number>} totals
 * @property {Record<string, Divided<Best>>} bests By mode.
 * @property {Record<string, Divided<Career>>} ratings By rules.
 * @property {Opponent[]} opponents
 */

export const LADDERS = [
  { rules: "classic", title: "Classic", mode: "ratings-classic" },
  { rules: "srs", title: "Modern", mode: "ratings-srs" },
];

/**
 * @template T
 * @param {Divided<T> | undefined} divided
 * @returns {(T & { by: string })[]}
 */
export function divisionsOf(divided) {
  if (!divided) return [];
  return divided.scripts ? [divided, divided.scripts] : [divided];
}

/** @param {Rating} rating */
export function formatRating({ rating, provisional }) {
  return `${rating}${provisional ? "?" : ""}`;
}

/** @param {Change} change */
export function formatChange({ before, after }) {
  return `${after < before ? "−" : "+"}${Math.abs(after - before)}`;
}

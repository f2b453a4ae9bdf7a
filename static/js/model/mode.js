// What kind of game a set of parameters asks for.

import { formatTime } from "./pace.js";

/** @import { GameState } from "./state.js" */

/**
 * Games whose results can be compared with one another.
 *
 * @typedef {object} Contest
 * @property {string} name Its key in the saved bests.
 * @property {boolean} timed Whether the least time wins, instead of the highest score.
 */

/**
 * @typedef {object} Mode
 * @property {URLSearchParams} parameters
 * @property {boolean} modern
 * @property {boolean} thin Whether the page is to send keys and draw replies, and no more.
 * @property {boolean} plain Whether it is to have no extras, and so cannot be recorded.
 * @property {number | null} goal
 * @property {"bot" | "friend" | "anyone" | "party" | null} opponent
 * @property {string} opponentName
 * @property {Contest | null} contest
 */

export const PUBLIC_ROOM = "anyone";

/** A game that is arranged in advance, or has an opponent, sets no best. */
const UNRANKED = ["tiles", "seed", "board", "gravity", "hold", "room", "bot", "party"];
const OFF = ["off", "false", "no", "n", "0"];

/**
 * @param {URLSearchParams} parameters
 * @returns {Mode}
 */
export function modeOf(parameters) {
  /** @param {string} name */
  const read = (name) => parameters.get(name)?.trim().toLowerCase();
  const bot = read("bot");
  const modern = ["srs", "modern", "guideline"].includes(read("rules") ?? "");
  const goal = Number(read("goal")) || null;
  const ranked = !UNRANKED.some((name) => parameters.has(name));
  return {
    parameters,
    modern,
    thin: [read("timed"), read("extras")].some((value) => OFF.includes(value ?? "")),
    plain: OFF.includes(read("extras") ?? ""),
    goal,
    opponent: parameters.has("party") ? "party" : bot ? "bot" : opponentIn(read("room")),
    opponentName: bot ? `Bot (${bot})` : "Opponent",
    contest: ranked ? contestOf(modern, goal, Number(read("level")) || 1) : null,
  };
}

/**
 * @param {Contest} contest
 * @param {Pick<GameState, "score" | "ms">} game One that has ended.
 * @returns {number | null} A sprint that was not finished has no result.
 */
export function resultOf({ timed }, { score, ms }) {
  return timed ? ms : score;
}

/**
 * @param {Contest} contest
 * @param {number} result
 * @returns {string}
 */
export function formatResult({ timed }, result) {
  return timed ? formatTime(result, 3) : result.toLocaleString();
}

/**
 * @param {string | undefined} room
 * @returns {Mode["opponent"]}
 */
function opponentIn(room) {
  if (!room) return null;
  return room === PUBLIC_ROOM ? "anyone" : "friend";
}

/**
 * @param {boolean} modern
 * @param {number | null} goal
 * @param {number} level
 * @returns {Contest}
 */
function contestOf(modern, goal, level) {
  if (!modern) return { name: "classic", timed: false };
  const name = goal ? `sprint-${goal}` : "marathon";
  return { name: level === 1 ? name : `${name}-level-${level}`, timed: goal !== null };
}

// What kind of game a set of parameters asks for.

import { CONTESTS } from "./generated/contests.js";
import { goalOf, wordsFor } from "./goal.js";
import { formatTime } from "./pace.js";

/** @import { Goal } from "./goal.js" */
/** @import { GameState } from "./state.js" */

/**
 * Games whose results can be compared with one another.
 *
 * @typedef {object} Contest
 * @property {string} name That of its leaderboard, and its key in the saved bests.
 * @property {string} title
 * @property {string} setup The query that starts it.
 * @property {"score" | "time"} figure What is ranked.
 * @property {"most" | "least"} best
 * @property {boolean} needsFinish
 * @property {boolean} allowsPause
 */

/**
 * @typedef {object} Mode
 * @property {URLSearchParams} parameters
 * @property {boolean} modern
 * @property {boolean} thin Whether the page is to send keys and draw replies, and no more.
 * @property {boolean} plain Whether it is to have no extras, and so cannot be recorded.
 * @property {Goal | null} goal
 * @property {"bot" | "friend" | "anyone" | "party" | null} opponent
 * @property {string} opponentName
 * @property {Contest} kind What its rules and goal make it, however else it is set up.
 * @property {Contest | null} contest None for a game that is arranged, or has an opponent.
 */

export const PUBLIC_ROOM = "anyone";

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
  const goal = goalOf(parameters);
  const kind = kindOf(modern, goal);
  const isArranged =
    ["tiles", "seed", "room", "bot", "party"].some((name) => parameters.has(name)) ||
    OFF.includes(read("gravity") ?? "") ||
    /[^./\s]/.test(read("board") ?? "") ||
    /[^0]/.test(read("hold") ?? "");
  return {
    parameters,
    modern,
    thin: [read("timed"), read("extras")].some((value) => OFF.includes(value ?? "")),
    plain: OFF.includes(read("extras") ?? ""),
    goal,
    opponent: parameters.has("party") ? "party" : bot ? "bot" : opponentIn(read("room")),
    opponentName: bot ? `Bot (${bot})` : "Opponent",
    kind,
    contest: isArranged ? null : atLevel(kind, Number(read("level")) || 1),
  };
}

/**
 * @param {string} name That of a leaderboard.
 * @returns {Contest | undefined} None if the server has become newer than this page.
 */
export function contestNamed(name) {
  return CONTESTS.find((contest) => contest.name === name);
}

/**
 * @param {Contest} contest
 * @param {Pick<GameState, "score" | "ms">} game One that has ended.
 * @returns {number | null} A race that was not finished has no time.
 */
export function resultOf({ figure }, { score, ms }) {
  return figure === "time" ? ms : score;
}

/**
 * @param {Contest} contest
 * @param {number} result
 * @returns {string}
 */
export function formatResult({ figure }, result) {
  return figure === "time" ? formatTime(result, 3) : result.toLocaleString();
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
 * @param {Goal | null} goal
 * @returns {Contest} A goal of a size that has no leaderboard still has a best of its own.
 */
function kindOf(modern, goal) {
  const alike = CONTESTS.filter(({ setup }) => {
    const own = new URLSearchParams(setup);
    return goal ? own.has(goal.parameter) : !goalOf(own) && own.has("rules") === modern;
  });
  const first = /** @type {Contest} */ (alike[0]);
  if (!goal) return first;
  const setup = `rules=srs&${goal.parameter}=${goal.amount}`;
  const { name, title } = wordsFor(goal);
  return alike.find((listed) => listed.setup === setup) ?? { ...first, name, title, setup };
}

/**
 * @param {Contest} contest
 * @param {number} level Each has a best of its own, and only the first has a leaderboard.
 * @returns {Contest}
 */
function atLevel(contest, level) {
  return level === 1 ? contest : { ...contest, name: `${contest.name}-level-${level}` };
}

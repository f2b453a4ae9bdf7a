// The goal that a game's parameters set, and the page's words for it. Its rules are the engine's.

/** @import { GameState } from "./state.js" */

/** @typedef {{ parameter: keyof typeof WORDS, amount: number }} Goal */

/**
 * @typedef {object} Words
 * @property {string} name Its key in the saved bests, unless it has a leaderboard.
 * @property {string} title Unless it has a leaderboard.
 * @property {string} aim
 * @property {Record<string, string>} endings The end card's title, by event.
 */

/** @satisfies {Record<string, (amount: number) => Words>} */
const WORDS = {
  goal: (rows) => ({
    name: `sprint-${rows}`,
    title: `${rows}-line Sprint`,
    aim: `Clear ${rows} rows`,
    endings: { finished: "Sprint finished" },
  }),
  cheese: (rows) => ({
    name: `cheese-${rows}`,
    title: `Cheese ${rows}`,
    aim: `Dig through ${rows} garbage rows`,
    endings: { finished: "Cheese cleared" },
  }),
  seconds: (seconds) => ({
    name: `ultra-${seconds}`,
    title: `${seconds}-second Ultra`,
    aim: `Score all you can in ${seconds} seconds`,
    endings: { finished: "Time is up" },
  }),
  rise: (ms) => ({
    name: `survival-${ms}`,
    title: `Survival at ${ms} ms`,
    aim: "Hold out against rising garbage",
    endings: { gameover: "Survival ended" },
  }),
};

export const GOAL_PARAMETERS = /** @type {Goal["parameter"][]} */ (Object.keys(WORDS));

/**
 * @param {URLSearchParams} parameters The server refuses a bad goal, or two.
 * @returns {Goal | null}
 */
export function goalOf(parameters) {
  const goals = GOAL_PARAMETERS.map((parameter) => ({
    parameter,
    amount: Number(parameters.get(parameter)),
  }));
  return goals.find(({ amount }) => amount > 0) ?? null;
}

/**
 * @param {Goal} goal
 * @returns {Words}
 */
export function wordsFor({ parameter, amount }) {
  return WORDS[parameter](amount);
}

/**
 * @param {Goal | null} goal
 * @param {Pick<GameState, "lines" | "remaining">} game
 * @returns {number | null} The rows cleared that count, if the goal is a number of rows.
 */
export function rowsDone(goal, { lines, remaining }) {
  if (goal?.parameter === "cheese") return goal.amount - (remaining ?? goal.amount);
  return goal?.parameter === "goal" ? lines : null;
}

/**
 * @param {Pick<GameState, "lines" | "remaining">} game
 * @param {Goal | null} [goal] A watcher does not know it.
 * @returns {[label: string, value: string]}
 */
export function rowsFigure({ lines, remaining }, goal) {
  const toDig = remaining ?? (goal?.parameter === "cheese" ? goal.amount : null);
  if (toDig !== null) return ["To dig", String(toDig)];
  return ["Rows", goal?.parameter === "goal" ? `${lines}/${goal.amount}` : lines.toLocaleString()];
}

/**
 * @param {number} played
 * @param {Goal | null} goal
 * @returns {[label: string, ms: number]} A thin client's own clock may run past the end.
 */
export function clockOf(played, goal) {
  if (goal?.parameter !== "seconds") return ["Time", played];
  return ["Left", Math.max(0, 1000 * goal.amount - played)];
}

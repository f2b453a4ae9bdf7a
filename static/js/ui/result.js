// The card at the end of a game: the outcome, and the result beside the player's best.

import { rowsDone } from "../model/goal.js";
import { formatResult } from "../model/mode.js";
import { formatTime } from "../model/pace.js";
import { byId, figure, setText } from "./dom.js";
import { outcomeOf } from "./outcome.js";

/** @import { Standing } from "../saved/bests.js" */
/** @import { Snapshot } from "../session/snapshot.js" */
/** @import { Duel } from "./outcome.js" */

/**
 * @param {Snapshot} snapshot
 * @param {Standing} standing
 * @param {Duel | null} duel
 */
export function showResult(snapshot, { best, isNew }, duel) {
  const { game, mode } = snapshot;
  const { title, detail } = outcomeOf(snapshot, duel);
  const [chief = [], ...rest] = figuresOf(snapshot);
  const contest = game.extras ? mode.contest : null;
  const beside = contest && best !== null ? [["Best", formatResult(contest, best)]] : [];

  setText("over-title", title);
  setText("over-detail", isNew ? "A new best!" : whyNoBest(snapshot) || detail);
  byId("result").replaceChildren(...[chief, ...beside].map(figure));
  byId("result-details").replaceChildren(...rest.map(figure));
  setText("again", mode.opponent && mode.opponent !== "anyone" ? "Rematch" : "Play again");
  setText("over-standing", duel?.standing ?? "");
  setText("over-leave", duel ? "Lobby" : "Menu");
  // The party would not wait for a member who has gone to another page.
  for (const link of byId("result-links").children)
    link.setAttribute("target", duel ? "_blank" : "");
  const spoken = [chief, ...beside].map((pair) => `${pair.join(" ")}.`).join(" ");
  setText("announcer", `${title}. ${byId("over-detail").textContent} ${spoken}`);
}

/**
 * @param {Snapshot} snapshot
 * @returns {string[][]} Each one's label and value, with what the game was played for first.
 */
function figuresOf({ game, mode: { goal, kind }, pace }) {
  const now = performance.now();
  const isRanked = kind.figure === "time" && (game.event === "finished" || !kind.needsFinish);
  const time = ["Time", formatTime(pace.elapsed(now), isRanked ? 3 : 1)];
  const score = ["Score", game.score.toLocaleString()];
  const rows = ["Rows", game.lines.toLocaleString()];
  const speed = ["Pieces/s", pace.piecesPerSecond(now).toFixed(2)];
  if (!game.extras) return [time, speed];
  if (kind.figure === "score") return [score, rows, time, speed];
  const done = rowsDone(goal, game);
  if (done === null) return [time, rows, speed];
  if (game.event !== "finished") return [["Rows", `${done} of ${goal?.amount}`], time, speed];
  // Diggers compare how few pieces they needed.
  const pieces = ["Pieces", pace.pieces.toLocaleString()];
  return [time, goal?.parameter === "cheese" ? pieces : score, speed];
}

/**
 * @param {Snapshot} snapshot
 * @returns {string} Empty unless the card's chief figure looks as if it could be a best.
 */
function whyNoBest({ game, mode: { contest }, wasPaused }) {
  if (!contest || !game.extras || (contest.needsFinish && game.event !== "finished")) return "";
  return wasPaused && !contest.allowsPause ? "A game that was paused sets no best." : "";
}

// The card at the end of a game: the outcome, and the result beside the player's best.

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
  const { game, mode, pace, wasPaused } = snapshot;
  const { title, detail } = outcomeOf(snapshot, duel);
  const now = performance.now();
  const finished = game.event === "finished";
  const time = ["Time", formatTime(pace.elapsed(now), finished ? 3 : 1)];
  const score = ["Score", game.score.toLocaleString()];
  const rows = ["Rows", `${game.lines.toLocaleString()}${mode.goal ? ` of ${mode.goal}` : ""}`];
  const speed = ["Pieces/s", pace.piecesPerSecond(now).toFixed(2)];

  let figures = [score, rows, time, speed];
  if (mode.kind.figure === "time") figures = [time, score, speed];
  if (mode.goal && !finished) figures = [rows, time, speed];
  if (!game.extras) figures = [time, speed];
  const [chief = [], ...rest] = figures;
  const contest = game.extras ? mode.contest : null;
  const beside = contest && best !== null ? [["Best", formatResult(contest, best)]] : [];

  setText("over-title", title);
  const unranked = finished && contest && wasPaused ? "A sprint that was paused sets no best." : "";
  setText("over-detail", isNew ? "A new best!" : unranked || detail);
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

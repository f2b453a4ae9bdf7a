// The parts of a profile, as elements.

import { CONTESTS } from "../../model/generated/contests.js";
import { formatResult, resultOf } from "../../model/mode.js";
import { formatTime } from "../../model/pace.js";
import { divisionsOf, formatRating, LADDERS } from "../../model/ratings.js";
import { replayAddress, withQuery } from "../../net/api.js";
import { element, figure, styled } from "../dom.js";
import { playerLabel } from "../player-label.js";
import { graph } from "./graph.js";

/** @import { Opponent, Profile } from "../../model/ratings.js" */

const HOUR_MS = 3_600_000;

/** @param {Profile} profile */
export function totalsOf({ games, totals: { ms, lines, pieces, matches, wins } }) {
  const time = ms < HOUR_MS ? formatTime(ms, 0) : `${(ms / HOUR_MS).toFixed(1)} h`;
  const totals = {
    Games: games,
    Matches: matches,
    Wins: wins,
    Rows: lines,
    Pieces: pieces,
    Time: time,
  };
  return Object.entries(totals).map(([label, total]) => figure([label, total.toLocaleString()]));
}

/** @param {Profile} profile */
export function ratingsOf({ ratings }) {
  return LADDERS.flatMap(({ rules, title, mode }) =>
    divisionsOf(ratings[rules]).map((career) => {
      const { by, deviation, matches, provisional, history } = career;
      const start = history.slice(0, 1).map(({ ended, before }) => ({ ended, value: before }));
      const points = [...start, ...history.map(({ ended, after }) => ({ ended, value: after }))];
      return element(
        "article",
        headline(
          title,
          by,
          formatRating(career),
          link("Ladder", withQuery("scores", { mode, by })),
        ),
        element(
          "p",
          `±${deviation} after ${ofMatches(matches)}${provisional ? ", provisional" : ""}`,
        ),
        graph(points, {
          caption: history.length > 1 ? `The last ${ofMatches(history.length)}` : "The last match",
          format: String,
        }),
      );
    }),
  );
}

/** @param {Profile} profile */
export function bestsOf({ bests }) {
  return CONTESTS.flatMap((contest) =>
    divisionsOf(bests[contest.name]).map((best) => {
      const format = (/** @type {number} */ value) => formatResult(contest, value);
      const points = best.history.map((game) => ({ ...game, value: resultOf(contest, game) ?? 0 }));
      const replay = best.replay ? link("Replay", replayAddress(best.id)) : "";
      return element(
        "article",
        headline(contest.title, best.by, format(resultOf(contest, best) ?? 0), replay),
        element(
          "p",
          `Set on ${new Date(best.ended).toLocaleDateString([], { dateStyle: "medium" })}`,
        ),
        graph(points, {
          caption: `The last ${points.length} games`,
          format,
          lessIsBetter: contest.best === "least",
        }),
      );
    }),
  );
}

/** @param {Opponent} opponent */
export function opponentRow({ name, owned, wins, losses }) {
  const heading = element("th", element("div", ...playerLabel({ name, owned })));
  heading.setAttribute("scope", "row");
  const counts = [wins, losses].map((count) => styled("td", "tally", count.toLocaleString()));
  return element("tr", heading, ...counts);
}

/**
 * @param {string} title
 * @param {string} by
 * @param {string} result
 * @param {Node | string} more
 */
function headline(title, by, result, more) {
  const heading = element(
    "h3",
    `${title} `,
    by === "scripts" ? element("small", "as a script") : "",
  );
  return styled("div", "headline", heading, element("b", result), more);
}

/**
 * @param {string} text
 * @param {string} address
 */
function link(text, address) {
  return Object.assign(element("a", text), { href: address });
}

/** @param {number} count */
function ofMatches(count) {
  return `${count.toLocaleString()} ${count === 1 ? "match" : "matches"}`;
}

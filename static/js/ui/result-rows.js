// Results as rows of the scores page's tables.

import { formatResult, modeOf, resultOf } from "../model/mode.js";
import { isSameName } from "../model/name.js";
import { formatTime } from "../model/pace.js";
import { formatRatio } from "../model/results.js";
import { replayAddress } from "../net/api.js";
import { element } from "./dom.js";
import { nameLink } from "./name-link.js";

/** @import { Result } from "../model/results.js" */

const GAME_ID = /^[0-9a-f]{16}$/;
const MATCH_ENDINGS = new Map([
  ["win", "Won"],
  ["gameover", "Lost"],
  ["opponent-left", "Opponent left"],
  ["left", "Left"],
  ["aborted", "Aborted"],
]);

/**
 * @param {Result} result
 * @param {number} rank
 * @param {string} viewer The name to mark.
 */
export function boardRow(result, rank, viewer) {
  return row(result, viewer, [
    cell("rank", String(rank)),
    nameCell(result, viewer),
    cell("figure", outcomeOf(result)),
    cell("extra number", formatRatio(1000 * result.pieces, result.ms, 2)),
    cell("extra", dateOf(result)),
  ]);
}

/**
 * @param {Result} result
 * @param {string} viewer The name to mark.
 */
export function gameRow(result, viewer) {
  const player = nameCell(result, viewer);
  player.append(element("small", result.arranged ? "Arranged · " : "", ...kindOf(result)));
  return row(result, viewer, [
    player,
    cell("figure", outcomeOf(result)),
    cell("extra number", formatTime(result.ms, 0)),
    cell("extra", dateOf(result)),
  ]);
}

/**
 * @param {Result} result
 * @param {string} viewer
 * @param {HTMLElement[]} cells
 */
function row({ id, name, replay }, viewer, cells) {
  const link = element("a", "Replay");
  link.setAttribute("href", replayAddress(id));
  const made = element("tr", ...cells, cell("replay", replay ? link : ""));
  made.classList.toggle("own", isSameName(name, viewer));
  return made;
}

/**
 * @param {string} className
 * @param {Node | string} content
 */
function cell(className, content) {
  const made = element("td", content);
  made.className = className;
  return made;
}

/**
 * @param {Result} result
 * @param {string} viewer
 */
function nameCell({ name }, viewer) {
  const text = name === null ? element("i", "No name") : nameLink(name);
  const mark = isSameName(name, viewer) ? [element("mark", "You")] : [];
  const made = element("th", element("div", text, ...mark));
  made.setAttribute("scope", "row");
  return made;
}

/**
 * @param {Result} result
 * @returns {(Node | string)[]}
 */
function kindOf({ setup, opponents: [opponent] }) {
  if (opponent === undefined) return [modeOf(new URLSearchParams(setup)).kind.title];
  return GAME_ID.test(opponent) ? ["Match"] : ["Against ", nameLink(opponent)];
}

/** @param {Result} result */
function outcomeOf({ setup, opponents, event, ms, lines, score }) {
  if (opponents.length > 0) return MATCH_ENDINGS.get(event) ?? "Ended";
  const { goal, kind } = modeOf(new URLSearchParams(setup));
  if (goal && event !== "finished") return `${lines}/${goal} rows`;
  return formatResult(kind, resultOf(kind, { score, ms }) ?? 0);
}

/** @param {Result} result */
function dateOf({ ended }) {
  const date = new Date(ended);
  const isToday = date.toDateString() === new Date().toDateString();
  const time = element(
    "time",
    date.toLocaleString([], isToday ? { timeStyle: "short" } : { dateStyle: "medium" }),
  );
  time.setAttribute("datetime", ended);
  time.title = date.toLocaleString();
  return time;
}

// Results as rows of the scores page's tables.

import { isSameName } from "../model/name.js";
import { formatTime } from "../model/pace.js";
import { ordinal } from "../model/party.js";
import { formatOutcome, formatRatio, titleOfGame, titleOfMatch } from "../model/results.js";
import { replayAddress } from "../net/api.js";
import { element, styled } from "./dom.js";
import { nameLink } from "./name-link.js";
import { isViewer, marksOf, profileLink } from "./player-label.js";

/** @import { Result } from "../model/results.js" */

/** Of a larger match a row lists the best, and the players who matter to the viewer. */
const LISTED_PLAYERS = 5;

/**
 * @param {Result} result
 * @param {number} rank
 */
export function boardRow(result, rank) {
  return row(result, [
    cell("rank", String(rank)),
    nameCell(result),
    cell("figure", formatOutcome(result)),
    cell("extra number", formatRatio(1000 * result.pieces, result.ms, 2)),
    cell("extra", dateOf(result)),
  ]);
}

/** @param {Result} result */
export function gameRow(result) {
  const player = nameCell(result);
  player.append(element("small", result.arranged ? "Arranged · " : "", titleOfGame(result)));
  return row(result, [
    player,
    cell("figure", formatOutcome(result)),
    cell("extra number", formatTime(result.ms, 0)),
    cell("extra", dateOf(result)),
  ]);
}

/**
 * @param {Result[]} games By place.
 * @param {string} sought The name whose games the list shows, if any.
 */
export function matchRow(games, sought) {
  const found = games.find((game) => isSameName(game.name, sought));
  const own = found ?? games.find(isViewer);
  const shown = own ?? /** @type {Result} */ (games[0]);
  const listed = games.filter((game, index) => index < LISTED_PLAYERS || game === own);
  const unlisted = games.length - listed.length;
  const players = element(
    "th",
    ...listed.map((game) => playerLine(game)),
    element("small", titleOfMatch(shown), unlisted ? ` · ${unlisted} more` : ""),
  );
  players.setAttribute("scope", "row");
  return row(shown, [
    players,
    cell("figure", outcomeOfMatch(games, own)),
    cell("extra number", formatTime(Math.max(...games.map(({ ms }) => ms)), 0)),
    cell("extra", dateOf(shown)),
  ]);
}

/**
 * @param {Result[]} games
 * @param {Result} [own]
 */
function outcomeOfMatch(games, own) {
  if (own?.place) return own.place === 1 ? "Won" : ordinal(own.place);
  if (games.some(({ event, place }) => event === "aborted" && !place)) return "Aborted";
  const players = Math.max(games.length, ...games.map(({ place }) => place ?? 0));
  return players > 1 ? `${players} players` : "Ended";
}

/**
 * @param {Result} result
 * @param {HTMLElement[]} cells
 */
function row(result, cells) {
  const link = element("a", "Replay");
  link.setAttribute("href", replayAddress(result.id));
  const made = element("tr", ...cells, cell("replay", result.replay ? link : ""));
  made.classList.toggle("own", isViewer(result));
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

/** @param {Result} result */
function nameCell(result) {
  const made = element("th", playerLine(result));
  made.setAttribute("scope", "row");
  return made;
}

/** @param {Result} result */
function playerLine(result) {
  const { name, owned, place } = result;
  const linkOf = owned ? profileLink : nameLink;
  const line = element("div", name === null ? element("i", "No name") : linkOf(name));
  if (place) line.prepend(styled("span", "place", ordinal(place)));
  line.append(...marksOf(result));
  return line;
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

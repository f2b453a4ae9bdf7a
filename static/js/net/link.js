// What a link to the game page asks for, however a person or a chat app has written it.

import { GOAL_PARAMETERS } from "../model/goal.js";
import { faultOf } from "../model/name.js";
import { COLUMNS } from "../model/state.js";

/**
 * @typedef {object} Link
 * @property {URLSearchParams} parameters Values and repeats are as written: the server judges those.
 * @property {string} name Empty if it has none that can be used. It is kept apart from the parameters,
 *   so that no invitation passes it on.
 * @property {string} nameFault
 * @property {string[]} unknown The names that were not understood.
 * @property {boolean} startsGame Otherwise the page shows its menu.
 */

const GAME_PARAMETERS = [
  "tiles",
  "seed",
  "gravity",
  "board",
  "hold",
  "extras",
  "rules",
  "level",
  ...GOAL_PARAMETERS,
  "room",
  "bot",
  "party",
  "pace",
  "terms",
  "pps",
  "record",
];

/** These say how the page plays, not what, so they hold for every game of a visit. */
export const PAGE_PARAMETERS = ["timed"];

export const KNOWN_PARAMETERS = [...GAME_PARAMETERS, ...PAGE_PARAMETERS, "name"];

/** What adverts, newsletters and chat apps add to links. */
const TRACKING = [
  /^(utm|mc|pk|mtm|hsa|gad|vero|oly|ref)_|^_|clid$|clkid$/,
  /^(ref|source|si|igsh|igshid|mibextid|[gw]braid|srsltid|mkt_tok|trk|spm|from|isappinstalled)$/,
];

/**
 * @param {URL} page
 * @returns {Link}
 */
export function readLink(page) {
  const parameters = new URLSearchParams();
  /** @type {Set<string>} */
  const unknown = new Set();
  for (const [written, value] of new URLSearchParams(queryOf(page))) {
    // A link copied from HTML source has `&amp;` for `&`.
    const name = written.replace(/^(amp;)+/i, "").trim();
    const key = name.toLowerCase();
    if (KNOWN_PARAMETERS.includes(key)) parameters.append(key, value);
    else if (name && !TRACKING.some((pattern) => pattern.test(key))) unknown.add(name);
  }
  // Only modern rules have goals, so a link need not say both.
  const hasGoal = GOAL_PARAMETERS.some((name) => parameters.has(name));
  if (hasGoal && !parameters.has("rules")) parameters.append("rules", "srs");
  const startsGame = GAME_PARAMETERS.some((name) => parameters.has(name));
  const written = parameters.get("name")?.trim() ?? "";
  parameters.delete("name");
  const nameFault = faultOf(written);
  const name = nameFault ? "" : written;
  return { parameters, name, nameFault, unknown: [...unknown], startsGame };
}

/**
 * A `#` in the middle of a board's row is a filled cell, though the browser starts a fragment there.
 *
 * @param {URL} page
 * @returns {string}
 */
function queryOf({ href, search }) {
  const [name = "", value = ""] = [...new URLSearchParams(search)].at(-1) ?? [];
  const lastRow = value.split("/").at(-1) ?? "";
  const isCutShort = /^(amp;)*\s*board\s*$/i.test(name) && lastRow.length < COLUMNS;
  return isCutShort ? href.slice(href.indexOf("?")) : search;
}

// From the page's address to the game's.

import { PAGE_PARAMETERS } from "./link.js";

/** @import { Mode } from "../model/mode.js" */
/** @import { Link } from "./link.js" */

/** The server's limit of 8 KiB, less room for the parameters that a session adds. */
const LONGEST_ADDRESS = 8192 - 64;
const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Whether a link to this page would lead nowhere on another device. */
export function isLoopback() {
  return LOOPBACK.test(location.hostname);
}

/**
 * @param {Link} link The one that opened the page.
 * @param {URLSearchParams} [game]
 * @returns {URLSearchParams} The game's parameters, and those of the link that hold for every game.
 */
export function withPageParameters(link, game) {
  const lasting = [...link.parameters].filter(([name]) => PAGE_PARAMETERS.includes(name));
  return new URLSearchParams([...(game ?? []), ...lasting]);
}

/**
 * @param {Mode} mode
 * @param {string} name Empty for none.
 * @returns {URLSearchParams} The game's parameters, and those that the page adds: it has each
 *   result kept, and plays modern matches under league terms.
 */
export function withRecording({ parameters, opponent, modern, plain }, name) {
  const query = new URLSearchParams(parameters);
  if (!opponent && !plain && !query.has("record")) query.append("record", "on");
  if (modern && opponent && opponent !== "party" && !query.has("terms"))
    query.append("terms", "league");
  // The page knows a party's rules, but the server takes them from the party alone.
  if (opponent === "party") query.delete("rules");
  else if (name) query.append("name", name);
  return query;
}

/**
 * @param {URL} page
 * @param {URLSearchParams} game
 * @returns {URL} The HTTP address that upgrades to that game. It is relative to the page, so a
 *   proxy may put both under any path.
 */
export function gameAddress(page, game) {
  const parameters = new URLSearchParams(game);
  if (!parameters.has("extras")) parameters.append("extras", "on");
  return new URL(`ws?${queryOf(parameters)}`, page);
}

/**
 * @param {URL} page Or any game's address.
 * @param {string} token
 */
export function rejoinAddress(page, token) {
  return new URL(`ws?rejoin=${token}`, page);
}

/**
 * @param {URL} page
 * @param {URLSearchParams} game
 * @returns {boolean} Whether the server would refuse the game's address for its length.
 */
export function isTooLong(page, game) {
  const { pathname, search } = gameAddress(page, game);
  return pathname.length + search.length > LONGEST_ADDRESS;
}

/**
 * @param {URL} page
 * @param {URLSearchParams} game
 * @returns {URL} The address at which this page starts that game at once, or else shows its menu.
 */
export function pageAddress(page, game) {
  const address = new URL(page);
  address.search = queryOf(game);
  address.hash = "";
  return address;
}

/**
 * @param {URL} page
 * @param {URLSearchParams} game
 * @returns {URL} The address for a friend, whose page decides for itself how to play.
 */
export function invitationAddress(page, game) {
  const shared = [...game].filter(([name]) => !PAGE_PARAMETERS.includes(name));
  return pageAddress(page, new URLSearchParams(shared));
}

/**
 * @param {URLSearchParams} parameters
 * @returns {string} Commas and slashes stay as they are, since an escape is three times as long.
 */
function queryOf(parameters) {
  return parameters.toString().replace(/%2C|%2F/g, decodeURIComponent);
}

// The server's ladders and profiles.

import { ask, withQuery } from "./api.js";

/** @import { Profile, Rung } from "../model/ratings.js" */
/** @import { Answer } from "./api.js" */

/**
 * @param {string} rules
 * @param {{ by: string, after: string }} query
 * @returns {Promise<Answer<{ ratings: Rung[], next?: string }>>}
 */
export function fetchLadder(rules, query) {
  return ask(withQuery(`api/ratings/${rules}`, query));
}

/**
 * @param {string} name
 * @returns {Promise<Answer<Profile>>}
 */
export function fetchProfile(name) {
  return ask(`api/players/${encodeURIComponent(name)}`);
}

// The server's ladders and profiles.

import { ask, withQuery } from "./api.js";

/** @import { LadderPage, Profile } from "../model/ratings.js" */
/** @import { Answer } from "./api.js" */

/**
 * @param {string} name
 * @returns {Promise<Answer<Profile>>}
 */
export function fetchProfile(name) {
  return ask(`api/players/${encodeURIComponent(name)}`);
}

/**
 * @param {string} rules
 * @param {{ by: string, after: string }} query
 * @returns {Promise<Answer<LadderPage>>}
 */
export function fetchLadder(rules, query) {
  return ask(withQuery(`api/ratings/${rules}`, query));
}

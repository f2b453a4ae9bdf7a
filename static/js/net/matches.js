// Gathers the games of a match, which the server lists one by one.

import { fetchGames } from "./api.js";

/** @import { Result } from "../model/results.js" */

const MOST_PLAYERS = "100";

/**
 * @param {Result} game
 * @param {Result[]} [known] Results at hand, which may spare a request.
 * @returns {Promise<Result[]>} The games of its match by place, or the game alone if it is solo.
 *   If the server does not answer, those that are known.
 */
export async function gamesWith(game, known = [game]) {
  if (!game.match) return [game];
  let games = known.filter(({ match }) => match === game.match);
  if (games.length <= game.opponents.length) {
    const { value } = await fetchGames({ match: game.match, limit: MOST_PLAYERS });
    if (value?.games.length) games = value.games;
  }
  return games.sort((one, other) => (one.place ?? 0) - (other.place ?? 0));
}

// Tells the server the names that were given to games after their end.

import { isPassing, nameGame } from "./api.js";

/** @import { PlayerName } from "../saved/player-name.js" */

/**
 * @param {PlayerName} playerName A game stays in its `owed` until the server has answered for it.
 * @returns {Promise<boolean>} Whether any game was settled.
 */
export async function sendOwedNames(playerName) {
  const sending = playerName.owed.map(async ({ id, token, name }) => {
    if (isPassing(await nameGame(id, token, name))) return false;
    playerName.settle(id);
    return true;
  });
  return (await Promise.all(sending)).includes(true);
}

// Giving a name claims it, or renames the signed-in player. If it is taken, the page asks what to do.

import { claimOrRename } from "../../net/players.js";
import { identity } from "../../saved/identity.js";
import { isolated } from "../party/words.js";
import { prompt, troubleOf } from "../prompt.js";
import { showUnsavedKey } from "./key-dialogs.js";
import { openSignIn } from "./sign-in.js";

/** @import { PlayerName } from "../../saved/player-name.js" */

export const PUBLIC_NOTE = "Names and games are public on this server.";

const TAKEN = 409;

/** @type {{ name: string, outcome: Promise<{ fault: string }> } | null} */
let pending = null;

/**
 * @param {string} name
 * @param {PlayerName} playerName
 * @param {{ id: string, token: string }} [game] One that gets the name however old it is.
 * @returns {Promise<{ fault: string }>} With no fault, `playerName.current` is what the player chose.
 */
export async function giveName(name, playerName, game) {
  // A second press must not find the name taken by the first, nor make a second player.
  if (pending?.name === name) return pending.outcome;
  while (pending) await pending.outcome;
  pending = { name, outcome: give(name, playerName, game) };
  return pending.outcome.finally(() => {
    pending = null;
  });
}

/**
 * @param {string} name
 * @param {PlayerName} playerName
 * @param {{ id: string, token: string }} [game]
 */
async function give(name, playerName, game) {
  const before = identity.player;
  const answer = before?.name === name ? { value: before } : await claimOrRename(name);
  const isMine = identity.player?.name === name;
  if ("status" in answer && !isMine) {
    if (answer.status !== TAKEN) return { fault: troubleOf(answer) };
    if (!(await settleTaken(name))) return { fault: "That name is taken. Choose another." };
    playerName.declineClaim();
  } else if (!before && identity.player && !identity.isSaved) {
    await showUnsavedKey(identity.player);
  }
  playerName.choose(name, game);
  return { fault: "" };
}

/**
 * @param {string} name
 * @returns {Promise<boolean>} Whether the player has signed in, or will be a guest.
 */
async function settleTaken(name) {
  const mayBeGuest = identity.player === null;
  const choice = await prompt(
    `The name ${isolated(name)} is taken`,
    [
      "Somebody owns it, or one that looks like it. If that is you, sign in.",
      ...(mayBeGuest ? ["A guest’s games go on no leaderboard, profile or rating."] : []),
    ],
    {
      other: "Choose another name",
      signIn: "Sign in",
      ...(mayBeGuest && { guest: "Play as a guest" }),
    },
  );
  return choice === "signIn" ? openSignIn() : choice === "guest";
}

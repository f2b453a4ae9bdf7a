// The buttons of the settings that sign in, show the key, sign out and delete.

import { identity } from "../../saved/identity.js";
import { byId, onClick, setText } from "../dom.js";
import { isolated } from "../party/words.js";
import { deleteMe, showKey, showSignInLink, signOut } from "./key-dialogs.js";

/** @import { Player } from "../../saved/identity.js" */
/** @import { PlayerName } from "../../saved/player-name.js" */

/** @param {PlayerName} playerName */
export function listenToPlayerButtons(playerName) {
  /** @type {(id: string, act: (player: Player) => void) => void} */
  const onPress = (id, act) => onClick(`#${id}`, () => identity.player && act(identity.player));
  /** @param {string} news */
  const part = (news) => {
    playerName.forget();
    setText("player-news", news);
    byId("set-sign-in").focus();
  };
  onPress("other-device", showSignInLink);
  onPress("show-key", showKey);
  onPress("sign-out", async (player) => (await signOut(player)) && part("You are signed out."));
  onPress("delete-me", async (player) => {
    if (await deleteMe(player)) part(`${isolated(player.name)} is deleted.`);
  });
}

export function showPlayerButtons() {
  const { player, spare, isRequired } = identity;
  for (const id of ["other-device", "show-key", "sign-out"]) byId(id).hidden = !player;
  byId("delete-me").hidden = !player || isRequired;
  byId("set-sign-in").hidden = player !== null && spare.length === 0;
  setText("set-sign-in", player ? "Switch player" : "Sign in");
  if (player) setText("player-news", "");
}

// The dialogs that show a player's key, and those that part the browser from it.

import { isLoopback } from "../../net/address.js";
import { deletePlayer, fetchQrCode } from "../../net/players.js";
import { signInLink } from "../../net/sign-in-link.js";
import { identity } from "../../saved/identity.js";
import { copyLink } from "../copy.js";
import { element, setText, styled } from "../dom.js";
import { isolated } from "../party/words.js";
import { prompt, quietButton, troubleOf } from "../prompt.js";

/** @import { Player } from "../../saved/identity.js" */

const DONE = { done: "Done" };
const LOOPBACK =
  "This address works only on this computer. On the other device, open the server by its network address, choose Sign in in Settings, and give the key at the end of this link.";

/** @param {Player} player */
export function showSignInLink(player) {
  const advice = `Scan the code, or open the link there. Whoever has it can play as ${isolated(player.name)}, so keep it to yourself.`;
  const content = [advice, qrCodeOf(player), linkOf(player), ...(isLoopback() ? [LOOPBACK] : [])];
  return prompt("Use on another device", content, DONE);
}

/** @param {Player} player */
export function showKey({ name, key }) {
  const advice = `A script plays as ${isolated(name)} with this key. So can anyone who sees it.`;
  const use = element(
    "p",
    "Connect to ",
    element("code", "/ws?key=KEY"),
    ", or set ",
    element("code", "TETRIS_KEY"),
    " for ",
    element("code", "tetris bot"),
    ".",
  );
  return prompt("Your key", [advice, copyable("Key", key), use], DONE);
}

/** @param {Player} player */
export function showUnsavedKey(player) {
  const advice = `This browser is not saving data. Keep this link: it is your only way back to ${isolated(player.name)}.`;
  return prompt("Keep your sign-in link", [advice, linkOf(player)], DONE);
}

/**
 * @param {Player} player
 * @returns {Promise<boolean>} Whether the player has signed out.
 */
export async function signOut(player) {
  const advice = `There is no password. Keep this link first: it is your way back to ${isolated(player.name)}, and this browser will forget it.`;
  const choices = { stay: "Stay signed in", out: "I have the link: sign out" };
  const choice = await prompt("Sign out?", [advice, qrCodeOf(player), linkOf(player)], choices);
  if (choice === "out") identity.remove(player.key);
  return choice === "out";
}

/**
 * @param {Player} player
 * @returns {Promise<boolean>} Whether the player is gone.
 */
export async function deleteMe(player) {
  const name = isolated(player.name);
  const advice =
    "This removes the player, the ratings and the games played with the key, and frees the name. It cannot be undone. Games from before the claim stay under the name.";
  const choices = { keep: `Keep ${name}`, delete: "Delete for good" };
  if ((await prompt(`Delete ${name}?`, [advice], choices)) !== "delete") return false;
  const answer = await deletePlayer(player);
  if ("status" in answer) await prompt(`Could not delete ${name}`, [troubleOf(answer)], DONE);
  return answer.value !== null;
}

/** @param {Player} player */
function qrCodeOf(player) {
  const place = styled("p", "qr");
  fetchQrCode(player).then(({ value: src }) => {
    const image = src && Object.assign(new Image(), { src, alt: "The sign-in link as a QR code" });
    place.append(image || "The server gave no QR code. The link is still good.");
  });
  return place;
}

/** @param {Player} player */
function linkOf({ key }) {
  return copyable("Sign-in link", signInLink(key));
}

/**
 * @param {string} label
 * @param {string} value It is shown whole, for someone who must write it down.
 */
function copyable(label, value) {
  const text = document.createElement("textarea");
  Object.assign(text, { value, className: "field", ariaLabel: label, readOnly: true });
  text.rows = value.length > 32 ? 3 : 2;
  text.addEventListener("focus", () => text.select());
  const status = element("p");
  status.setAttribute("role", "status");
  const copy = quietButton("Copy", async () => setText(status, await copyLink(text, label)));
  copy.autofocus = true;
  return styled("div", "copyable", text, copy, status);
}

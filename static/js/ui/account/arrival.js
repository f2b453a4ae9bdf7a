// What every page does about keys: it follows a sign-in link, and says when its own key is refused.

import { listenForUnauthorised, UNAUTHORISED } from "../../net/credentials.js";
import { checkKey, fetchOwner } from "../../net/players.js";
import { identity } from "../../saved/identity.js";
import { isolated } from "../party/words.js";
import { prompt, troubleOf } from "../prompt.js";
import { openSignIn, UNKNOWN_KEY } from "./sign-in.js";

const BAD_LINK = "This sign-in link does not work";

/**
 * Checks the key now, and again whenever the server answers 401.
 *
 * @param {string | null} linkedKey
 * @param {(keyBefore: string | undefined) => Promise<void>} afterCheck No check starts until it is done.
 * @returns {Promise<void>} The first check.
 */
export function watchKey(linkedKey, afterCheck) {
  let isChecking = false;
  /** @param {string | null} linked */
  const check = async (linked) => {
    if (isChecking) return;
    isChecking = true;
    const before = identity.player?.key;
    if (linked !== null) await followLink(linked);
    await explainRefusal();
    await afterCheck(before);
    isChecking = false;
  };
  listenForUnauthorised(() => check(null));
  return check(linkedKey);
}

async function explainRefusal() {
  const refused = await checkKey();
  if (!refused) return;
  const next = identity.isRequired
    ? "Ask whoever runs the server for a new sign-in link."
    : "Sign in if you have a new key. Otherwise you can give a name again in Settings.";
  const choice = await prompt(
    `You are no longer signed in as ${isolated(refused.name)}`,
    ["The key was replaced, the player was deleted, or the server has lost its data.", next],
    { on: "Go on", signIn: "Sign in" },
  );
  if (choice === "signIn") await openSignIn();
}

/**
 * @param {string} key It is already among the browser's keys, unless it is empty.
 * @returns {Promise<unknown>}
 */
async function followLink(key) {
  if (!key) return prompt(BAD_LINK, ["Its key is cut short or mistyped."], { ok: "OK" });
  const dropIfNew = () => {
    if (identity.spare.some((each) => each.key === key && !each.name)) identity.remove(key);
  };
  const answer = await fetchOwner(key);
  if ("status" in answer && answer.status === UNAUTHORISED) {
    dropIfNew();
    return prompt(BAD_LINK, [UNKNOWN_KEY], { ok: "OK" });
  }
  if ("status" in answer) {
    const choices = { again: "Try again", later: "Later" };
    const choice = await prompt("You are not signed in yet", [troubleOf(answer)], choices);
    return choice === "again" && followLink(key);
  }
  const name = answer.value.name ?? "";
  return (await maySwitchTo(name)) ? identity.signIn({ name, key }) : dropIfNew();
}

/** @param {string} name */
async function maySwitchTo(name) {
  const { player } = identity;
  if (!player || identity.isMe(name)) return true;
  const [old, linked] = [isolated(player.name), isolated(name)];
  const advice = `You are signed in as ${old}. This browser keeps that key, and “Switch player” in Settings leads back.`;
  const choices = { stay: `Stay ${old}`, switch: `Switch to ${linked}` };
  return (await prompt(`This link signs in ${linked}`, [advice], choices)) === "switch";
}

// The game page plays alone for anyone, and asks for a key only when the server has wanted one.

import { identity } from "../../saved/identity.js";
import { watchKey } from "../../ui/account/arrival.js";
import { openSignIn } from "../../ui/account/sign-in.js";
import { onClick } from "../../ui/dom.js";

/** @import { Session } from "../../session/session.js" */
/** @import { Membership } from "./membership.js" */
/** @import { Navigation } from "./navigation.js" */

/**
 * @param {string | null} linkedKey
 * @param {Session} session
 * @param {Membership} membership
 * @param {Navigation} navigation It is opened, after any sign-in link has been followed.
 */
export async function openPage(linkedKey, session, membership, navigation) {
  onClick(".sign-in", () => openSignIn());
  const firstCheck = watchKey(linkedKey, async (keyBefore) => {
    const isTurnedAway = () => session.snapshot.failure?.kind === "unauthorised";
    if (!isTurnedAway() && !membership.isActive) return;
    if (identity.isRequired && !identity.player && !(await openSignIn())) return navigation.leave();
    if (identity.player?.key !== keyBefore) navigation.retry();
  });
  if (linkedKey !== null) await firstCheck;
  navigation.open();
}

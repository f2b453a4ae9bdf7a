// The start of a page that shows results or games: on a closed server it asks for a key.

import { takeLinkedKey } from "../net/sign-in-link.js";
import { identity } from "../saved/identity.js";
import { watchKey } from "../ui/account/arrival.js";
import { openSignIn } from "../ui/account/sign-in.js";

/** The page need not wait for this, since it is loaded again once it has a new key. */
export function admit() {
  return watchKey(takeLinkedKey(), async (keyBefore) => {
    const isBarred = identity.isRequired && !identity.player;
    if (isBarred && !(await openSignIn("Play alone instead"))) location.assign("./");
    else if (identity.player?.key !== keyBefore && identity.isSaved) location.reload();
  });
}

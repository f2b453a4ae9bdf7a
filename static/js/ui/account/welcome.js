// Above the menu: who is signed in, what a closed server needs, or the offer to claim a remembered name.

import { identity } from "../../saved/identity.js";
import { byId, onClick, setText } from "../dom.js";
import { isolated } from "../party/words.js";
import { profileLink } from "../player-label.js";
import { giveName } from "./give-name.js";
import { CLOSED_NOTE } from "./sign-in.js";

/** @import { PlayerName } from "../../saved/player-name.js" */

export class Welcome {
  #name;

  /** @param {PlayerName} name */
  constructor(name) {
    this.#name = name;
    setText("closed-note", `${CLOSED_NOTE} You can play alone without one.`);
    onClick("#claim", async () => {
      setText("claim-fault", (await giveName(name.unclaimed, name)).fault);
      byId("start").focus();
    });
    onClick("#claim-decline", () => {
      name.declineClaim();
      this.show();
      byId("start").focus();
    });
  }

  show() {
    const { player, isRequired } = identity;
    const { unclaimed, isOwned } = this.#name;
    byId("signed-in").hidden = !isOwned;
    if (player && byId("signed-in-name").textContent !== player.name)
      byId("signed-in-name").replaceChildren(profileLink(player.name));
    byId("closed").hidden = !isRequired || player !== null;
    byId("claim-offer").hidden = !unclaimed;
    setText("claim", `Claim ${isolated(unclaimed)}`);
  }
}

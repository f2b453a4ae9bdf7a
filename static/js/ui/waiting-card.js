// The card on which a player waits in a room, with the link that invites one.

import { invitationAddress } from "../net/address.js";
import { copyLink } from "./copy.js";
import { byId, inputById, onClick, setText } from "./dom.js";

/** @import { Snapshot } from "../session/snapshot.js" */

export class WaitingCard {
  #link = inputById("invitation-link");

  constructor() {
    onClick("#copy", async () => setText("copy-status", await copyLink(this.#link)));
    this.#link.addEventListener("focus", () => this.#link.select());
  }

  /** @param {Snapshot} snapshot */
  show({ mode: { opponent, parameters, modern }, calledOff }) {
    const invited = opponent === "friend";
    const terms = ["terms", "seed", "pace"].filter((name) => parameters.has(name));
    const rules = [modern ? "Modern rules" : "Classic rules"];
    setText("waiting-title", invited ? "Waiting for your friend" : "Waiting for an opponent");
    setText("waiting-news", calledOff ? "Your opponent left during the countdown." : "");
    setText(
      "waiting-rules",
      [...rules, ...terms.map((name) => `${name} ${parameters.get(name)}`)].join(", "),
    );
    setText(
      "waiting-advice",
      invited
        ? "The match starts as soon as they wait in this room too, with the same rules."
        : "The match starts as soon as someone else chooses “Play anyone” with the same rules.",
    );
    setText("copy-status", "");
    byId("invitation").hidden = !invited;
    this.#link.value = invitationAddress(new URL(location.href), parameters).href;
  }
}

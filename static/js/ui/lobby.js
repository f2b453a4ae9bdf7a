// The card on which a player waits for an opponent, with the link that invites one.

import { invitationAddress } from "../net/address.js";
import { byId, inputById, onClick, setText } from "./dom.js";

/** @import { Mode } from "../model/mode.js" */

export class Lobby {
  #link = inputById("invitation-link");

  constructor() {
    onClick("#copy", () => this.#copy());
    this.#link.addEventListener("focus", () => this.#link.select());
  }

  /** @param {Mode} mode */
  show({ opponent, parameters }) {
    const invited = opponent === "friend";
    setText("waiting-title", invited ? "Waiting for your friend" : "Waiting for an opponent");
    setText(
      "waiting-advice",
      invited
        ? "The match starts as soon as they open this link."
        : "The match starts as soon as someone else chooses “Play anyone” with the same rules.",
    );
    setText("copy-status", "");
    byId("invitation").hidden = !invited;
    this.#link.value = invitationAddress(new URL(location.href), parameters).href;
  }

  async #copy() {
    let copied = true;
    try {
      await navigator.clipboard.writeText(this.#link.value);
    } catch {
      // Plain http has no `navigator.clipboard`.
      this.#link.focus();
      this.#link.select();
      copied = document.execCommand("copy");
    }
    setText("copy-status", copied ? "Link copied." : "The link is selected: copy it from there.");
  }
}

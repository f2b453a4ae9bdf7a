// Between the game page's address and its games: following a link, choosing a game, and leaving it.

import { readCode } from "../../model/party.js";
import { isTooLong, pageAddress, withPageParameters } from "../../net/address.js";
import { explainBadName, explainTooLong, explainUnknown } from "../../ui/link-dialog.js";
import { PageHistory } from "../../ui/page-history.js";

/** @import { Link } from "../../net/link.js" */
/** @import { Session } from "../../session/session.js" */
/** @import { Membership } from "./membership.js" */

export class Navigation {
  #page;
  #link;
  #session;
  #membership;

  /**
   * @param {URL} page
   * @param {Link} link
   * @param {Session} session
   * @param {Membership} membership
   * @param {() => void} onBack For the browser's Back.
   */
  constructor(page, link, session, membership, onBack) {
    this.#page = page;
    this.#link = link;
    this.#session = session;
    this.#membership = membership;
    this.history = new PageHistory(onBack);
  }

  followLink() {
    const link = this.#link;
    const onPlay = () =>
      link.parameters.has("party")
        ? this.choose(link.parameters)
        : this.#session.start(link.parameters, { atOnce: true });
    const onMenu = () => this.#showMenuAddress();
    if (isTooLong(this.#page, link.parameters)) explainTooLong(onMenu);
    else if (link.unknown.length > 0) explainUnknown(link, { onPlay, onMenu });
    else if (link.nameFault) explainBadName(link, { onPlay, onMenu });
    else if (link.startsGame) onPlay();
  }

  /** @param {URLSearchParams} choice */
  choose(choice) {
    if (choice.has("party")) return this.#join(readCode(choice.get("party") ?? ""));
    const parameters = withPageParameters(this.#link, choice);
    // The address bar is then an invitation too, and a reload keeps the room.
    if (parameters.has("room")) this.history.show(pageAddress(this.#page, parameters));
    this.#session.start(parameters);
  }

  async invite() {
    const code = await this.#membership.create();
    if (code) this.#join(code);
  }

  /** From a party's round it leads to that party's lobby, and from anywhere else to the menu. */
  leave() {
    const inRound = ["countdown", "playing"].includes(this.#session.snapshot.phase);
    if (this.#membership.isActive && inRound) return this.#membership.forfeit();
    this.#showMenuAddress();
    this.#membership.leave();
    this.#session.leave();
  }

  /** @param {string} code */
  #join(code) {
    const party = new URLSearchParams({ party: code });
    this.history.show(pageAddress(this.#page, withPageParameters(this.#link, party)));
    this.#membership.join(code, withPageParameters(this.#link));
  }

  #showMenuAddress() {
    this.history.show(pageAddress(this.#page, withPageParameters(this.#link)));
  }
}

// Between the game page's address and its games: following a link, choosing a game, and leaving it.

import { modeOf } from "../../model/mode.js";
import { readCode } from "../../model/party.js";
import { isTooLong, pageAddress, withPageParameters } from "../../net/address.js";
import { withQuery } from "../../net/api.js";
import { PAGE_PARAMETERS } from "../../net/link.js";
import { takeRunningGame } from "../../saved/running-game.js";
import { onClick } from "../../ui/dom.js";
import {
  explainBadName,
  explainTooLong,
  explainUnknown,
  offerMatch,
} from "../../ui/link-dialog.js";
import { causeOfLoad, PageHistory } from "../../ui/page-history.js";

/** @import { Link } from "../../net/link.js" */
/** @import { Session } from "../../session/session.js" */
/** @import { Membership } from "./membership.js" */

/** In the address of a host who does not play, so that Back or a reload does not make a member. */
const NOT_PLAYING = "#not-playing";

export class Navigation {
  #party = "";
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
    onClick("#party-sit-out", () => this.#hostWithoutPlaying());
    onClick("#party-join-in", () => this.#join(this.#party, true));
  }

  /** After a reload or Back, the game that was running here comes before what the link asks for. */
  open() {
    const game = takeRunningGame();
    if (game?.address === location.href && causeOfLoad() !== "navigate") {
      const parameters = new URLSearchParams(game.parameters);
      this.#session.rejoin(parameters, game.token, (isBack) => {
        if (!isBack || parameters.has("party")) this.#followLink();
      });
    } else {
      if (game) this.#session.giveUp(game.token);
      this.#followLink();
    }
  }

  #followLink() {
    const link = this.#link;
    const { opponent } = modeOf(link.parameters);
    const code = readCode(link.parameters.get("party") ?? "");
    const onPlay = () =>
      opponent === "party"
        ? this.#join(code, this.#page.hash !== NOT_PLAYING)
        : this.#session.start(link.parameters, { atOnce: true });
    const onMenu = () => this.#showMenuAddress();
    // Only a click joins the queue for a stranger, and never a reload or Back.
    if (opponent === "anyone") onMenu();
    if (isTooLong(this.#page, link.parameters)) explainTooLong(onMenu);
    else if (link.unknown.length > 0) explainUnknown(link, { onPlay, onMenu });
    else if (link.nameFault) explainBadName(link, { onPlay, onMenu });
    else if ((opponent === "friend" || opponent === "bot") && causeOfLoad() === "back_forward")
      offerMatch({ onPlay, onMenu });
    else if (link.startsGame) onPlay();
  }

  /** @param {URLSearchParams} choice */
  choose(choice) {
    if (choice.has("party")) return this.#join(readCode(choice.get("party") ?? ""), true);
    this.#session.start(withPageParameters(this.#link, choice));
  }

  async invite() {
    this.#party = "";
    const code = await this.#membership.create();
    if (code) this.#join(code, true);
  }

  /** Asks again for what the server wanted another key for. */
  retry() {
    const { parameters } = this.#session.snapshot.mode;
    if (!this.#membership.isActive) this.#session.start(parameters, { atOnce: true });
    else if (this.#party) this.#join(this.#party, location.hash !== NOT_PLAYING);
    else this.invite();
  }

  /** From a party's round it leads to that party's lobby, and from anywhere else to the menu. */
  leave() {
    if (this.#membership.isActive && !this.#membership.isInLobby)
      return this.#membership.goToLobby();
    this.#showMenuAddress();
    this.#membership.leave();
    this.#session.leave();
  }

  /**
   * A parameter that holds for the whole visit would have every later game refused too.
   *
   * @param {string} reason The server's, which names the parameter that it minds.
   */
  dropRefused(reason) {
    const words = reason.split(/\W+/);
    for (const name of PAGE_PARAMETERS)
      if (words.includes(name)) this.#link.parameters.delete(name);
  }

  /**
   * @param {string} code
   * @param {boolean} plays
   */
  #join(code, plays) {
    const party = new URLSearchParams({ party: code });
    const address = pageAddress(this.#page, withPageParameters(this.#link, party));
    address.hash = plays ? "" : NOT_PLAYING;
    this.#party = code;
    this.history.show(address);
    this.#membership.join(code, () => withPageParameters(this.#link), plays);
  }

  #hostWithoutPlaying() {
    this.#membership.sitOut();
    // Back may show this very page again, as it was left.
    this.#join(this.#party, false);
    location.assign(withQuery("watch", { party: this.#party }));
  }

  #showMenuAddress() {
    this.history.show(pageAddress(this.#page, withPageParameters(this.#link)));
  }
}

// Between the game page's address and its games: following a link, choosing a game, and leaving it.

import { isTooLong, pageAddress, withPageParameters } from "../../net/address.js";
import { explainBadName, explainTooLong, explainUnknown } from "../../ui/link-dialog.js";
import { PageHistory } from "../../ui/page-history.js";

/** @import { Link } from "../../net/link.js" */
/** @import { Session } from "../../session/session.js" */

export class Navigation {
  #page;
  #link;
  #session;

  /**
   * @param {URL} page
   * @param {Link} link
   * @param {Session} session
   * @param {() => void} onBack For the browser's Back.
   */
  constructor(page, link, session, onBack) {
    this.#page = page;
    this.#link = link;
    this.#session = session;
    this.history = new PageHistory(onBack);
  }

  followLink() {
    const link = this.#link;
    const onPlay = () => this.#session.start(link.parameters, { atOnce: true });
    const onMenu = () => this.#showMenuAddress();
    if (isTooLong(this.#page, link.parameters)) explainTooLong(onMenu);
    else if (link.unknown.length > 0) explainUnknown(link, { onPlay, onMenu });
    else if (link.nameFault) explainBadName(link, { onPlay, onMenu });
    else if (link.startsGame) onPlay();
  }

  /** @param {URLSearchParams} choice */
  choose(choice) {
    const parameters = withPageParameters(this.#link, choice);
    // The address bar is then an invitation too, and a reload keeps the room.
    if (parameters.has("room")) this.history.show(pageAddress(this.#page, parameters));
    this.#session.start(parameters);
  }

  leave() {
    this.#showMenuAddress();
    this.#session.leave();
  }

  #showMenuAddress() {
    this.history.show(pageAddress(this.#page, withPageParameters(this.#link)));
  }
}

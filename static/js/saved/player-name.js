// The name under which this page plays: a link's for the visit, or else the signed-in player's, or else
// a remembered one. A name that the player gives also goes to the games just played without one.

import { identity } from "./identity.js";

/** @import { NamelessGame, Store } from "./store.js" */

/** Short, since the next person at a shared computer must not get a stranger's afternoon. */
const RECENT_MS = 15 * 60_000;
/** For so long a game's name waits for a server that does not answer. */
const OWED_MS = 24 * 3_600_000;

export class PlayerName {
  /** @type {(() => void)[]} */
  #listeners = [];
  #store;
  #forVisit;

  /**
   * @param {Store} store
   * @param {string} forVisit It is not remembered, since anyone can send a link.
   */
  constructor(store, forVisit) {
    this.#store = store;
    this.#forVisit = forVisit;
  }

  /** Empty if there is none. */
  get current() {
    return this.keyless || (identity.player?.name ?? "");
  }

  /** The current name, unless it is the signed-in player's. A closed server takes no such name. */
  get keyless() {
    if (identity.isRequired || identity.isMe(this.#forVisit)) return "";
    return this.#forVisit || (identity.player ? "" : this.#store.settings.name);
  }

  get isOwned() {
    return identity.player !== null && !this.keyless;
  }

  /** A remembered name whose claim the page should offer, or nothing. */
  get unclaimed() {
    return this.#forVisit || this.#store.settings.claimDeclined ? "" : this.keyless;
  }

  /** Whether the player has already given a name, or chosen to have none. */
  get wasAsked() {
    return this.#store.settings.nameAsked;
  }

  /** The games that have been given a name which the server has yet to learn. */
  get owed() {
    return this.#store.nameless.filter((game) => game.name !== "" && isCurrent(game));
  }

  /** @param {() => void} listener Called when the name or the owed games may have changed. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * @param {string} name Empty for none. While a player is signed in, it is that player's instead.
   * @param {{ id: string, token: string }} [game] One that gets the name however old it is.
   */
  choose(name, game) {
    this.#forVisit = "";
    this.#store.change({ name: identity.player ? "" : name, nameAsked: true });
    this.nameGames(game);
  }

  /** @param {{ id: string, token: string }} [game] It gets the current name, with the recent ones. */
  nameGames(game) {
    const name = this.current;
    if (game) this.#add(game);
    this.#changeGames((games) => games.map((each) => ({ ...each, name: each.name || name })));
    this.#tell();
  }

  declineClaim() {
    this.#store.change({ claimDeclined: true });
  }

  /** After signing out, the next person at this browser is a newcomer. */
  forget() {
    this.#store.change({ name: "", nameAsked: false, claimDeclined: false });
    this.#changeGames(() => []);
    this.#tell();
  }

  /** @param {{ id: string, token: string }} game One that has just ended. */
  notePlayed(game) {
    if (!this.current) this.#add(game);
  }

  /** @param {string} id Of a game that the server has named, or never will. */
  settle(id) {
    this.#changeGames((games) => games.filter((game) => game.id !== id));
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }

  /** @param {{ id: string, token: string }} game */
  #add({ id, token }) {
    const game = { id, token, ended: Date.now(), name: "" };
    this.#changeGames((games) => [game, ...games.filter((other) => other.id !== id)]);
  }

  /** @param {(games: NamelessGame[]) => NamelessGame[]} change */
  #changeGames(change) {
    this.#store.changeNameless((games) => change(games.filter(isCurrent)));
  }
}

/** @param {NamelessGame} game */
function isCurrent({ ended, name }) {
  return Math.abs(Date.now() - ended) < (name ? OWED_MS : RECENT_MS);
}

// The name under which this page plays: a link's for the visit, or else the remembered one. A name
// that the player gives also goes to the games just played without one.

/** @import { NamelessGame, Store } from "./store.js" */

/** Short, since the next person at a shared computer must not get a stranger's afternoon. */
const RECENT_MS = 15 * 60_000;
/** For so long a game's name waits for a server that does not answer. */
const OWED_MS = 24 * 3_600_000;

export class PlayerName {
  /** Called after each `choose`. */
  onChoose = () => {};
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
    return this.#forVisit || this.#store.settings.name;
  }

  /** Whether the player has already given a name, or chosen to have none. */
  get wasAsked() {
    return this.#store.settings.nameAsked;
  }

  /** The games that have been given a name which the server has yet to learn. */
  get owed() {
    return this.#store.nameless.filter((game) => game.name !== "" && isCurrent(game));
  }

  /**
   * @param {string} name Empty for none.
   * @param {{ id: string, token: string }} [game] One that gets the name however old it is.
   */
  choose(name, game) {
    this.#forVisit = "";
    this.#store.change({ name, nameAsked: true });
    if (game) this.#add(game);
    this.#changeGames((games) => games.map((each) => ({ ...each, name: each.name || name })));
    this.onChoose();
  }

  /** @param {{ id: string, token: string }} game One that has just ended. */
  notePlayed(game) {
    if (!this.current) this.#add(game);
  }

  /** @param {string} id Of a game that the server has named, or never will. */
  settle(id) {
    this.#changeGames((games) => games.filter((game) => game.id !== id));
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

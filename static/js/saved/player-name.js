// The name under which this page plays: a link's for the visit, or else the remembered one.

/** @import { Store } from "./store.js" */

export class PlayerName {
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

  /** @param {string} name Empty for none. */
  choose(name) {
    this.#forVisit = "";
    this.#store.change({ name, nameAsked: true });
  }
}

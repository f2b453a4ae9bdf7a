// The lobby's name field. A name is remembered only once the party has accepted it.

import { faultOf } from "../../model/name.js";
import { byId, inputById } from "../../ui/dom.js";

/** @import { PlayerName } from "../../saved/player-name.js" */
/** @import { Party } from "../../session/party.js" */

export class PartyName {
  #field = inputById("party-name");
  /** @type {{ before: string | null } | null} While the party has yet to answer. */
  #request = null;
  #name;
  #party;

  /**
   * @param {PlayerName} name
   * @param {() => Party | null} party
   */
  constructor(name, party) {
    this.#name = name;
    this.#party = party;
    this.#field.addEventListener("input", () => {
      this.#request = null;
    });
    this.#field.addEventListener("change", () => this.submit());
    byId("party-name-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.submit()) byId("party").focus({ preventScroll: true });
    });
  }

  get isPending() {
    return this.#request !== null;
  }

  /** @returns {boolean} Whether what is typed, if anything, can be a name. */
  submit() {
    const [party, name] = [this.#party(), this.#field.value.trim()];
    if (!party || !name || this.#request) return true;
    const fault = faultOf(name);
    if (fault) party.complain(fault);
    else if (name === party.you.name) this.#accept(name);
    else {
      party.send({ name });
      this.#request = { before: party.you.name };
    }
    return !fault;
  }

  /**
   * @param {Party} party
   * @returns {boolean} Whether a name has just been refused, or lost on its way. It stays in the field.
   */
  follow({ you, error, isConnected }) {
    this.#field.placeholder = you.name ?? "Your name";
    if (!this.#request) return false;
    if (you.name && you.name !== this.#request.before) this.#accept(you.name);
    const hasFailed = this.isPending && (error !== "" || !isConnected);
    if (hasFailed) this.#request = null;
    return hasFailed;
  }

  reset() {
    this.#request = null;
    this.#field.value = "";
  }

  /** @param {string} name */
  #accept(name) {
    this.#name.choose(name);
    this.reset();
  }
}

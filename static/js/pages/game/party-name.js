// The lobby's name field. Giving a name claims it, and the party then follows the player's name.

import { faultOf, isSameName } from "../../model/name.js";
import { identity } from "../../saved/identity.js";
import { giveName, PUBLIC_NOTE } from "../../ui/account/give-name.js";
import { byId, inputById, setText } from "../../ui/dom.js";

/** @import { PlayerName } from "../../saved/player-name.js" */
/** @import { Party } from "../../session/party.js" */

export class PartyName {
  #field = inputById("party-name");
  /** While the server has yet to answer a claim. */
  #isClaiming = false;
  /** @type {{ before: string | null } | null} While the party has yet to answer a guest. */
  #request = null;
  #wasRefused = false;
  #name;
  #party;

  /**
   * @param {PlayerName} name
   * @param {() => Party | null} party
   */
  constructor(name, party) {
    this.#name = name;
    this.#party = party;
    setText("party-name-note", PUBLIC_NOTE);
    this.#field.addEventListener("input", () => {
      this.#request = null;
    });
    byId("party-name-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.submit()) byId("party").focus({ preventScroll: true });
    });
  }

  get isPending() {
    return this.#isClaiming || this.#request !== null;
  }

  /** @returns {boolean} Whether what is typed, if anything, can be a name. */
  submit() {
    const [party, name] = [this.#party(), this.#field.value.trim()];
    if (!party || !name || this.isPending || !this.#field.offsetParent) return true;
    const fault = faultOf(name) || clashOf(name, party);
    if (fault) party.complain(fault);
    else this.#give(name, party);
    return !fault;
  }

  /**
   * @param {Party} party
   * @returns {boolean} Whether a name has just been refused, or lost on its way. It stays in the field.
   */
  follow({ you, error, isConnected }) {
    this.#field.placeholder = you.name ?? "Your name";
    if (this.#request && you.name !== this.#request.before) this.reset();
    const hasFailed = this.#wasRefused || (!!this.#request && (error !== "" || !isConnected));
    if (hasFailed) this.#request = null;
    this.#wasRefused = false;
    return hasFailed;
  }

  reset() {
    this.#request = null;
    this.#field.value = "";
  }

  /**
   * @param {string} name
   * @param {Party} party
   */
  async #give(name, party) {
    this.#isClaiming = true;
    const { fault } = await giveName(name, this.#name);
    this.#isClaiming = false;
    this.#wasRefused = fault !== "";
    if (!fault && !identity.player && name !== party.you.name && !party.ending) {
      this.#request = { before: party.you.name };
      return party.send({ name });
    }
    if (!fault) this.reset();
    party.complain(fault);
  }
}

/**
 * A claim would take the name from a member who has not claimed it.
 *
 * @param {string} name
 * @param {Party} party
 */
function clashOf(name, { lobby, me }) {
  const holder = lobby?.members.find((member) => isSameName(member.name, name));
  const isUnclaimed = holder && holder !== me && !holder.owned && !holder.guest;
  return isUnclaimed ? "someone in the party has this name already" : "";
}

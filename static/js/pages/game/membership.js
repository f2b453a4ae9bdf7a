// The game page as a member of a party. Being ready is having a game socket that waits for the round.

import { faultOf } from "../../model/name.js";
import { createParty, withQuery } from "../../net/api.js";
import { memberSecret } from "../../saved/party-secret.js";
import { Party } from "../../session/party.js";
import { byId, inputById, onClick, setText } from "../../ui/dom.js";
import { Field } from "../../ui/party/field.js";
import { TabTitle } from "../../ui/party/tab-title.js";
import { PartyView } from "../../ui/party/view.js";
import { resultOf, sentence } from "../../ui/party/words.js";

/** @import { PlayerName } from "../../saved/player-name.js" */
/** @import { Store } from "../../saved/store.js" */
/** @import { Session } from "../../session/session.js" */

export class Membership {
  /** Whether the party's screen is in use, if only to say that there is no party. */
  isActive = false;
  /** @type {Party | null} */
  #party = null;
  /** It outlasts a hidden tab and a lost link, during which the player is not ready. */
  #saidReady = false;
  #result = "";
  /** Those that hold for every game of the visit. */
  #parameters = new URLSearchParams();
  #view = new PartyView((command) => this.#party?.send(command));
  #field = new Field();
  #title = new TabTitle();
  #nameField = inputById("party-name");
  #session;
  #store;
  #name;
  #onActive;

  /**
   * @param {Session} session
   * @param {Store} store
   * @param {PlayerName} name
   * @param {() => void} onActive Called when `isActive` may have changed.
   */
  constructor(session, store, name, onActive) {
    this.#session = session;
    this.#store = store;
    this.#name = name;
    this.#onActive = onActive;
    onClick("#party-ready", () => this.toggleReady());
    onClick("#party-sit-out", () => {
      this.#party?.send("sit_out");
      location.assign(withQuery("watch", { party: this.#party?.code ?? "" }));
    });
    byId("party-name-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#rename();
    });
    document.addEventListener("visibilitychange", () => this.update());
  }

  /** Whether leaving would cost the player a place in a party. */
  get isMember() {
    return Boolean(this.#party?.lobby && !this.#party.ending);
  }

  /** @returns {Promise<string | null>} The new party's code. */
  async create() {
    this.#open("Making a party…");
    const answer = await createParty({ rules: this.#store.settings.versusRules });
    if (!this.isActive) return null;
    if (answer.value) this.#store.keepSecret(answer.value.code, answer.value.host);
    else
      this.#view.showHeading(
        "No party could be made",
        sentence(answer.reason || "the server cannot be reached"),
      );
    return answer.value?.code ?? null;
  }

  /**
   * @param {string} code
   * @param {URLSearchParams} parameters
   */
  join(code, parameters) {
    this.#open("Connecting…");
    const secret = memberSecret(this.#store, code);
    const greeting = () => ({ join: { secret, name: this.#name.current || null } });
    this.#parameters = parameters;
    this.#party = new Party(code, greeting, {
      onChange: () => this.update(),
      onBoards: () => this.#showBoards(),
    });
  }

  leave() {
    this.#party?.send("leave");
    this.#party?.close();
    [this.isActive, this.#party, this.#saidReady, this.#result] = [false, null, false, ""];
    this.#title.show(null);
    this.#field.show([], null);
  }

  /** Gives up the round, and stays in the party. */
  forfeit() {
    [this.#saidReady, this.#result] = [false, "You left the round."];
    this.#session.leave();
  }

  toggleReady() {
    if (!this.isMember) return;
    this.#saidReady = !this.#saidReady;
    this.update();
  }

  /** Call it on each change of the session's phase. */
  update() {
    const party = this.#party;
    if (!party) return;
    this.#followSession(party);
    const { lobby, you, ending } = party;
    this.#view.show(party);
    this.#title.show(ending ? null : lobby, you.name);
    this.#showBoards();
    setText("party-result", this.#result);
    setText("party-ready-label", this.#saidReady ? "Cancel" : "Ready");
    setText("party-leave", this.isMember ? "Leave" : "Menu");
    byId("party-ready").classList.toggle("quiet", this.#saidReady);
    byId("party-sit-out").hidden = !you.host;
    if (!this.#nameField.matches(":focus")) this.#nameField.placeholder = you.name ?? "Your name";
  }

  /** @param {Party} party */
  #followSession({ code, lobby, you: { ticket }, isConnected, ending }) {
    const { snapshot } = this.#session;
    const { phase } = snapshot;
    const hasEnded = phase === "over" || phase === "failed";
    if (phase === "playing" || phase === "countdown") this.#result = "";
    else this.#result = resultOf(snapshot) || this.#result;
    if (phase === "playing" || hasEnded || ending) this.#saidReady = false;

    // A countdown needs only the game's own socket, which has its own way to notice a loss.
    const isThere = !document.hidden && (isConnected || phase === "countdown");
    if (hasEnded || (phase !== "start" && phase !== "playing" && !(this.#saidReady && isThere))) {
      this.#session.leave();
    } else if (phase === "start" && this.#saidReady && isThere && lobby && ticket) {
      const game = { party: code, ticket, rules: lobby.settings.rules };
      this.#session.start(new URLSearchParams([...Object.entries(game), ...this.#parameters]));
    }
  }

  #showBoards() {
    if (!this.#party) return;
    const inRound = ["countdown", "playing"].includes(this.#session.snapshot.phase);
    const { seats, you, lobby } = this.#party;
    this.#field.show(inRound && lobby?.phase !== "lobby" ? seats : [], you.name);
    this.#view.showBoards(this.#party);
  }

  /** @param {string} status */
  #open(status) {
    this.isActive = true;
    this.#view.showHeading("Party", status);
    setText("party-leave", "Menu");
    this.#onActive();
  }

  #rename() {
    const name = this.#nameField.value.trim();
    const fault = faultOf(name);
    if (fault) return this.#party?.complain(fault);
    if (name) {
      this.#party?.send({ name });
      this.#name.choose(name);
    }
    this.#nameField.value = "";
    byId("party").focus({ preventScroll: true });
  }
}

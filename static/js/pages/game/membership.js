// The game page as a member of a party. Being ready is having a game socket that waits for the round.

import { isVoid, settingsFor } from "../../model/party.js";
import { createParty, reviewAddress } from "../../net/api.js";
import { identity } from "../../saved/identity.js";
import { memberSecret } from "../../saved/party-secret.js";
import { Party } from "../../session/party.js";
import { isUnderWay } from "../../session/snapshot.js";
import { openSignIn } from "../../ui/account/sign-in.js";
import { byId, onClick, setText } from "../../ui/dom.js";
import { Field } from "../../ui/party/field.js";
import { PartyView } from "../../ui/party/view.js";
import { resultOf, sentence } from "../../ui/party/words.js";
import { duelOf } from "./duel.js";
import { PartyName } from "./party-name.js";

/** @import { PlayerName } from "../../saved/player-name.js" */
/** @import { Store } from "../../saved/store.js" */
/** @import { Session } from "../../session/session.js" */
/** @import { TabTitle } from "../../ui/party/tab-title.js" */

/** A second press of Ready within this time is a double tap, and not a change of mind. */
const DOUBLE_PRESS_MS = 400;

export class Membership {
  /** Whether the party's screen is in use, if only to say that there is no party. */
  isActive = false;
  /** @type {Party | null} */
  #party = null;
  /** It outlasts a hidden tab and a lost link, during which the player is not ready. */
  #saidReady = false;
  #pressedAt = -Infinity;
  #result = "";
  /** @type {string | null} The id of this member's last game, until the next one starts. */
  #lastGame = null;
  /** The one with which the party was greeted. */
  #key = identity.player?.key;
  /** Gives those that hold for every game of the visit. */
  #parameters = () => new URLSearchParams();
  #view = new PartyView((command) => this.#party?.send(command));
  #field = new Field();
  #title;
  #nameField;
  #session;
  #store;
  #name;
  #onChange;

  /**
   * @param {Session} session
   * @param {Store} store
   * @param {PlayerName} name
   * @param {TabTitle} title
   * @param {() => void} onChange Called when `isActive`, `isInLobby` or `duel` may have changed.
   */
  constructor(session, store, name, title, onChange) {
    this.#session = session;
    this.#store = store;
    this.#name = name;
    this.#nameField = new PartyName(name, () => this.#party);
    this.#title = title;
    this.#onChange = onChange;
    onClick("#party-ready", () => this.toggleReady());
    onClick("#party-sign-in", () => openSignIn());
    identity.listen(() => this.#followKey());
    document.addEventListener("visibilitychange", () => this.update());
  }

  /** Whether leaving would cost the player a place in a party. */
  get isMember() {
    return Boolean(this.#party?.lobby && !this.#party.ending);
  }

  get isInLobby() {
    return this.isActive && !isUnderWay(this.#session.snapshot) && !this.duel;
  }

  /** The round of two that is on the end card. */
  get duel() {
    const { phase, game } = this.#session.snapshot;
    return this.#party && phase === "over" && game.live ? duelOf(this.#party) : null;
  }

  /** @returns {Promise<string | null>} The new party's code. */
  async create() {
    this.#open("Making a party…");
    const answer = await createParty(settingsFor(this.#store.settings.versusRules));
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
   * @param {() => URLSearchParams} parameters
   * @param {boolean} plays Otherwise the page only watches, with the host's controls if it has them.
   */
  join(code, parameters, plays) {
    this.#party?.close();
    this.#open("Connecting…");
    const secret = memberSecret(this.#store, code);
    const greeting = () =>
      plays ? { join: { secret, name: this.#name.current || null } } : { watch: { secret } };
    this.#parameters = parameters;
    this.#party = new Party(code, greeting, {
      onChange: () => this.update(),
      onBoards: () => (this.duel ? this.update() : this.#showBoards()),
    });
  }

  /** The host stops being a member. */
  sitOut() {
    this.#saidReady = false;
    this.#party?.send("sit_out");
  }

  leave() {
    if (this.#party?.you.name) this.#party.send("leave");
    this.#party?.close();
    [this.isActive, this.#party, this.#saidReady, this.#result] = [false, null, false, ""];
    this.#lastGame = null;
    this.#nameField.reset();
    this.#title.show(null);
    this.#field.show([], null);
  }

  /** Gives up the round if it is under way, and stays in the party. */
  goToLobby() {
    const { phase } = this.#session.snapshot;
    if (phase === "countdown" || phase === "playing") this.#result = "You left the round.";
    this.#saidReady = false;
    this.#session.leave();
  }

  /** A name that is typed goes first, and the player is ready only once the party accepts it. */
  toggleReady() {
    const now = performance.now();
    if (!this.isMember || !this.#party?.you.ticket || now - this.#pressedAt < DOUBLE_PRESS_MS)
      return;
    this.#pressedAt = now;
    if (this.duel) this.goToLobby();
    this.#saidReady = !this.#saidReady && this.#nameField.submit();
    this.update();
  }

  /** Call it on each change of the session's phase. */
  update() {
    const party = this.#party;
    if (!party) return;
    if (this.#nameField.follow(party)) this.#saidReady = false;
    this.#followSession(party);
    this.#onChange();
    const { lobby, you, ending } = party;
    this.#view.show(party);
    this.#title.show(ending ? null : lobby, you.name);
    this.#showBoards();
    setText("party-result", this.#result);
    setText("party-ready-label", this.#saidReady ? "Cancel" : "Ready");
    setText("party-leave", this.isMember ? "Leave" : "Menu");
    byId("party-ready").classList.toggle("quiet", this.#saidReady);
    byId("party-sit-out").hidden = !you.host;
    byId("party-review").hidden = !this.#lastGame || !lobby || isVoid(lobby);
    byId("party-review").setAttribute("href", reviewAddress(this.#lastGame ?? ""));
  }

  #followKey() {
    const before = this.#key;
    this.#key = identity.player?.key;
    if (this.#key !== before) this.#party?.reopen();
  }

  /** @param {Party} party */
  #followSession({ code, lobby, you: { ticket }, isConnected, ending }) {
    const { snapshot } = this.#session;
    const { phase } = snapshot;
    const hasEnded = phase === "over" || phase === "failed";
    if (phase === "playing" || phase === "countdown") this.#result = "";
    else this.#result = resultOf(snapshot) || this.#result;
    if (isUnderWay(snapshot)) this.#lastGame = null;
    else if (snapshot.game.live) this.#lastGame = this.#session.finishedId ?? this.#lastGame;
    if (phase === "playing" || hasEnded || ending) this.#saidReady = false;
    const mayComeBack = phase === "cut-off" && !(isConnected && lobby && isVoid(lobby));
    if (phase === "playing" || mayComeBack || this.duel) return;

    // A countdown needs only the game's own socket, which has its own way to notice a loss.
    const isThere = !document.hidden && (isConnected || phase === "countdown");
    const isReady = this.#saidReady && isThere;
    if (phase !== "start" && !isReady) {
      this.#session.leave();
    } else if (phase === "start" && isReady && lobby && ticket && !this.#nameField.isPending) {
      const game = { party: code, ticket, rules: lobby.settings.rules };
      this.#session.start(new URLSearchParams([...Object.entries(game), ...this.#parameters()]));
    }
  }

  #showBoards() {
    if (!this.#party) return;
    const inRound = isUnderWay(this.#session.snapshot);
    const { seats, you, lobby } = this.#party;
    this.#field.show(inRound && lobby?.phase !== "lobby" ? seats : [], you.name);
    this.#view.showBoards(this.#party);
  }

  /** @param {string} status */
  #open(status) {
    this.isActive = true;
    this.#view.showHeading("Party", status);
    setText("party-leave", "Menu");
    this.#onChange();
  }
}

// A party's screen: the boards during a round, and between rounds the standings and the invitation.

import { withQuery } from "../../net/api.js";
import { byId, setText } from "../dom.js";
import { Boards } from "./boards.js";
import { History } from "./history.js";
import { Hosting } from "./hosting.js";
import { Invitation } from "./invitation.js";
import { MARKUP } from "./markup.js";
import { MemberList } from "./members.js";
import { Moderation } from "./moderation.js";
import { headingOf, sentence, termsOf } from "./words.js";

/** @import { Lobby } from "../../model/party.js" */
/** @import { Party } from "../../session/party.js" */

const MAX_MEMBERS = 100;

export class PartyView {
  #root = byId("party");
  #boards;
  #members;
  #invitation;
  #hosting;
  #moderation;
  #history;
  /** @type {Party | null} */
  #party = null;

  /** @param {(command: object | string) => void} send */
  constructor(send) {
    this.#root.innerHTML = MARKUP;
    this.#boards = new Boards(byId("party-boards"));
    this.#moderation = new Moderation(send, () => this.#party && this.show(this.#party));
    this.#members = new MemberList(this.#moderation);
    this.#history = new History((name) => this.#moderation.remove(name));
    this.#invitation = new Invitation();
    this.#hosting = new Hosting(send);
  }

  /** @param {Party} party */
  show(party) {
    const { you, error, ending } = party;
    const lobby = ending ? null : party.lobby;
    this.#party = party;
    this.#moderation.show(party);
    this.showHeading(...headingOf(party), this.#moderation.showsMembers ? "lobby" : lobby?.phase);
    const needsKey = ending
      ? ending.why === "needs-key"
      : !you.name && lobby?.settings.names === "players";
    const isNamed = lobby && (you.renamed || lobby.settings.names === "generated");
    this.#root.classList.toggle("naming", needsKey || Boolean(lobby && you.name && !isNamed));
    byId("party-sign-in").hidden = !needsKey;
    byId("party-watch").hidden = ending?.why !== "locked";
    byId("party-watch").setAttribute("href", withQuery("watch", { party: party.code }));
    setText("party-error", lobby || needsKey ? sentence(error) : "");
    this.#hosting.show(lobby, you.host && lobby !== null);
    if (!lobby) return;
    this.#root.classList.toggle("seatless", you.name === null);
    const full = lobby.members.length >= MAX_MEMBERS ? ", and the party is full" : "";
    setText("party-seatless", `You are not among the players${full}.`);
    this.#members.show(lobby, you);
    this.#invitation.show(lobby.code, lobby.settings.locked);
    setText("party-terms", termsOf(lobby.settings));
    this.#history.show(lobby, you.host);
    const runsClass = you.host || this.#root.matches(".projector");
    byId("party-csv").hidden = !runsClass || lobby.recent.length === 0;
    this.showBoards(party);
  }

  /**
   * @param {string} title
   * @param {string} status
   * @param {Lobby["phase"] | "none"} [phase] With none, there is nothing else to show.
   */
  showHeading(title, status, phase = "none") {
    setText("party-title", title);
    setText("party-status", status);
    this.#root.dataset.phase = phase;
    if (phase !== "none") return;
    this.#root.classList.remove("seatless", "naming");
    for (const id of ["party-sign-in", "party-watch", "party-tools"]) byId(id).hidden = true;
  }

  /** @param {Party} party */
  showBoards({ lobby, seats }) {
    this.#boards.show(lobby?.phase === "playing" && !this.#root.hidden ? seats : []);
  }
}

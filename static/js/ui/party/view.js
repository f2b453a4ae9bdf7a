// A party's screen: the boards during a round, and between rounds the standings and the invitation.

import { replayAddress } from "../../net/api.js";
import { byId, element, setText } from "../dom.js";
import { Boards } from "./boards.js";
import { Hosting } from "./hosting.js";
import { Invitation } from "./invitation.js";
import { MARKUP } from "./markup.js";
import { MemberList } from "./members.js";
import { headingOf, isolated, sentence, termsOf } from "./words.js";

/** @import { Lobby } from "../../model/party.js" */
/** @import { Party } from "../../session/party.js" */

const MAX_MEMBERS = 100;

export class PartyView {
  #root = byId("party");
  #boards;
  #members;
  #invitation;
  #hosting;
  /** The lists of rounds and series as they were last drawn. Drawing them again would take a link's focus. */
  #listed = "";

  /** @param {(command: object | string) => void} send */
  constructor(send) {
    this.#root.innerHTML = MARKUP;
    this.#boards = new Boards(byId("party-boards"));
    this.#members = new MemberList((name) => send({ remove: name }));
    this.#invitation = new Invitation();
    this.#hosting = new Hosting(send);
  }

  /** @param {Party} party */
  show(party) {
    const { you, error, ending } = party;
    const lobby = ending ? null : party.lobby;
    this.showHeading(...headingOf(party), lobby?.phase);
    setText("party-error", lobby ? sentence(error) : "");
    this.#hosting.show(lobby, you.host && lobby !== null);
    if (!lobby) return;
    this.#root.classList.toggle("seatless", you.name === null);
    const full = lobby.members.length >= MAX_MEMBERS ? ", and the party is full" : "";
    setText("party-seatless", `You are not among the players${full}.`);
    this.#members.show(lobby, you);
    this.#invitation.show(lobby.code);
    setText("party-terms", termsOf(lobby.settings));
    this.#showRounds(lobby);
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
    if (phase === "none") this.#root.classList.remove("seatless");
  }

  /** @param {Party} party */
  showBoards({ lobby, seats }) {
    this.#boards.show(lobby?.phase === "playing" && !this.#root.hidden ? seats : []);
  }

  /** @param {Lobby} lobby */
  #showRounds({ id, recent, series, phase }) {
    const newest = recent[0]?.replay;
    byId("party-replay").hidden = !newest || phase === "playing";
    const listed = JSON.stringify([recent, series]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    byId("party-replay").setAttribute("href", replayAddress(newest ?? ""));
    byId("party-csv").setAttribute("href", `api/games.csv?party=${id}&bom=on`);
    const rounds = recent.map(({ round, winner, replay }) => {
      const link = element("a", `Round ${round}`);
      link.setAttribute("href", replayAddress(replay));
      link.setAttribute("target", "_blank");
      return element("li", link, ` ${isolated(winner ?? "")}`);
    });
    byId("party-rounds").replaceChildren(...rounds);
    const winners = series.map(({ round, winner }) =>
      element(
        "li",
        element("b", isolated(winner ?? "Someone")),
        ` won the series in round ${round}`,
      ),
    );
    byId("party-series").replaceChildren(...winners);
  }
}

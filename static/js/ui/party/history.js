// The last rounds and series, with their winners.

import { replayAddress } from "../../net/api.js";
import { byId, element, styled } from "../dom.js";
import { downloadWithKey } from "../download.js";
import { winnerOf } from "./words.js";

/** @import { Lobby } from "../../model/party.js" */

export class History {
  /** The lists as they were last drawn. Drawing them again would take a link's focus. */
  #drawn = "";
  #onRemove;

  /** @param {(name: string) => void} onRemove */
  constructor(onRemove) {
    this.#onRemove = onRemove;
    downloadWithKey(byId("party-csv"));
  }

  /**
   * @param {Lobby} lobby
   * @param {boolean} isHost
   */
  show({ id, recent, series, phase, members }, isHost) {
    const newest = recent[0]?.replay;
    byId("party-replay").hidden = !newest || phase === "playing";
    const winners = isHost ? [...recent, ...series].map(({ winner }) => winner) : [];
    const departed = winners.filter((winner) => !members.some(({ name }) => name === winner));
    const lists = JSON.stringify([recent, series, departed]);
    if (lists === this.#drawn) return;
    this.#drawn = lists;
    byId("party-replay").setAttribute("href", replayAddress(newest ?? ""));
    byId("party-csv").setAttribute("href", `api/games.csv?party=${id}&bom=on`);
    /** @param {{ winner: string | null }} won */
    const removal = ({ winner }) =>
      winner && departed.includes(winner) ? [" ", this.#removal(winner)] : [];
    const rounds = recent.map((won) => {
      const link = element("a", `Round ${won.round}`);
      link.setAttribute("href", replayAddress(won.replay));
      link.setAttribute("target", "_blank");
      return element("li", link, ` ${winnerOf(won)}`, ...removal(won));
    });
    byId("party-rounds").replaceChildren(...rounds);
    const items = series.map((won) => {
      const winner = element("b", winnerOf(won) || "Someone");
      return element("li", winner, ` won the series in round ${won.round}`, ...removal(won));
    });
    byId("party-series").replaceChildren(...items);
  }

  /** @param {string} name Of a winner who has left, and so has no row among the members. */
  #removal(name) {
    const button = styled("button", "", "Remove");
    button.ariaLabel = `Remove ${name}`;
    button.addEventListener("click", () => this.#onRemove(name));
    return button;
  }
}

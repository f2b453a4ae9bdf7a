// A tournament's games with their replays, a page at a time.

import { fetchTournamentGames, replayAddress } from "../../net/api.js";
import { byId, element, inputById, setText, styled } from "../dom.js";

/** @import { TournamentGame } from "../../net/api.js" */

export class PlayedGames {
  #name = /** @type {HTMLSelectElement} */ (byId("played-name"));
  #against = /** @type {HTMLSelectElement} */ (byId("played-against"));
  #pageField = inputById("played-page");
  #page = 1;
  /** Counts the requests, so that a slow answer cannot replace a later one. */
  #requests = 0;
  #shown = "";
  #isClosed = false;

  constructor() {
    this.#name.addEventListener("change", () => this.#turnTo(1));
    this.#against.addEventListener("change", () => this.#turnTo(1));
    this.#pageField.addEventListener("change", () => this.#turnTo(this.#pageField.valueAsNumber));
    byId("played-before").addEventListener("click", () => this.#turnTo(this.#page - 1));
    byId("played-after").addEventListener("click", () => this.#turnTo(this.#page + 1));
  }

  /** @param {string[]} names The entrants, who never change. */
  offer(names) {
    if (this.#name.length > 1) return;
    const sorted = [...names].sort(new Intl.Collator(undefined, { numeric: true }).compare);
    for (const select of [this.#name, this.#against]) {
      select.append(...sorted.map((name) => new Option(name, name)));
    }
  }

  /**
   * @param {string} name
   * @param {string} against
   */
  choose(name, against) {
    if (this.#isClosed) return;
    this.#name.value = name;
    this.#against.value = against;
    this.#turnTo(1);
    byId("played-title").scrollIntoView({ block: "center" });
  }

  /** @returns {Promise<boolean>} Whether the server answered. */
  async refresh() {
    const request = ++this.#requests;
    const query = { name: this.#name.value, against: this.#against.value, page: `${this.#page}` };
    const { value } = await fetchTournamentGames(query);
    if (request !== this.#requests) return true;
    if (!value) {
      setText("played-note", "The tournament’s server cannot be reached.");
      return false;
    }
    const { count, page, pages, games } = value;
    this.#page = page;
    setText("played-note", `${count.toLocaleString()} ${count === 1 ? "game" : "games"}`);
    setText("played-last", `of ${pages.toLocaleString()}`);
    byId("played-pages").hidden = pages === 1;
    byId("played-before").toggleAttribute("disabled", page === 1);
    byId("played-after").toggleAttribute("disabled", page === pages);
    if (document.activeElement !== this.#pageField) this.#pageField.value = `${page}`;
    this.#show(games);
    return true;
  }

  /** The server has stopped, and its replays with it. */
  close() {
    this.#isClosed = true;
    byId("played").classList.add("closed");
    const note = "The server has stopped. With --stay it keeps every game and its replay up.";
    setText("played-note", note);
  }

  /** @param {number} page */
  #turnTo(page) {
    const lastPossible = 100_000;
    this.#page = Math.min(Math.max(Math.trunc(page) || 1, 1), lastPossible);
    this.refresh();
  }

  /** @param {TournamentGame[]} games Unchanged rows stay, and so keep the focus. */
  #show(games) {
    const shown = JSON.stringify(games);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const heading = ["game", ...(games[0]?.round ? ["round"] : []), "result", "seed", ""];
    byId("played-heading").replaceChildren(...heading.map((text) => element("th", text)));
    byId("played-rows").replaceChildren(...games.map(row));
  }
}

/**
 * @param {TournamentGame} game
 * @returns {HTMLElement}
 */
function row({ number, round, seed, players, result, troubles, replay }) {
  const [first = "", second = ""] = players.map((name) => element("bdi", name));
  const match = styled("td", "match", first, " ", element("span", result), " ", second);
  match.append(...troubles.map((trouble) => styled("p", "note", trouble)));
  const link = element("a", "Replay");
  link.setAttribute("href", replayAddress(replay ?? ""));
  // This page keeps its filter, and its standings if the server stops.
  link.setAttribute("target", "_blank");
  const numbers = [number, ...(round ? [round] : [])].map((each) => element("td", `${each}`));
  return element("tr", ...numbers, match, element("td", seed), element("td", replay ? link : ""));
}

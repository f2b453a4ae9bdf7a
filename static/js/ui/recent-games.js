// The scores page's list of recent games, which grows on demand.

import { faultOf, isSameName } from "../model/name.js";
import { fetchGames, fetchNames } from "../net/api.js";
import { gamesWith } from "../net/matches.js";
import { byId, element, onClick } from "./dom.js";
import { nameLink } from "./name-link.js";
import { gameRow, matchRow } from "./result-rows.js";
import { ResultTable } from "./result-table.js";

/** @import { Result } from "../model/results.js" */
/** @import { Answer } from "../net/api.js" */

const PAGE_SIZE = "20";

export class RecentGames {
  #table = new ResultTable("recent");
  #more = byId("more");
  #name = "";
  #next = "";
  /** @type {Set<string>} The matches that have a row. */
  #listed = new Set();

  constructor() {
    onClick("#more", () => this.#showMore());
    onClick("#recent-retry", () => this.show(this.#name));
  }

  /** @param {string} name Empty for everyone's games. */
  show(name) {
    this.#name = name;
    this.#next = "";
    this.#listed = new Set();
    this.#more.hidden = true;
    byId("similar").hidden = true;
    const fault = faultOf(name);
    if (fault) return this.#table.clear(fault);
    this.#load();
    if (name) this.#suggest(name);
  }

  /** @param {string} name */
  async #suggest(name) {
    const { value } = await fetchNames(name);
    if (name !== this.#name) return;
    const others = value?.names.filter((other) => !isSameName(other, name)) ?? [];
    byId("similar-names").replaceChildren(...others.map((each) => element("li", nameLink(each))));
    byId("similar").hidden = others.length === 0;
  }

  async #showMore() {
    const rows = byId("recent-rows").children;
    const firstNew = rows.length;
    await this.#load();
    // The button has moved down or gone, so the keyboard carries on from the first new row.
    rows[firstNew]?.querySelector("a")?.focus();
  }

  async #load() {
    const [name, after] = [this.#name, this.#next];
    const page = await this.#table.load(fetchPage(name, after, this.#listed), {
      rowsOf: ({ rows }) =>
        rows.map(({ game, games }) => (game.match ? matchRow(games, name) : gameRow(game))),
      ifEmpty: name ? "No games have exactly that name." : "No games have been recorded yet.",
      append: after !== "",
    });
    if (!page) return;
    this.#next = page.next;
    this.#more.hidden = !this.#next;
  }
}

/**
 * A match is one row, so a page of the server's may bring nothing new, and the next is read.
 *
 * @param {string} name
 * @param {string} after
 * @param {Set<string>} listed The matches that have a row. The new ones are added.
 * @returns {Promise<Answer<{ rows: { game: Result, games: Result[] }[], next: string }>>}
 */
async function fetchPage(name, after, listed) {
  const answer = await fetchGames({ name, limit: PAGE_SIZE, after });
  if ("status" in answer) return answer;
  const { games } = answer.value;
  const next = String(answer.value.next ?? "");
  const firsts = [];
  for (const game of games) {
    if (game.match && listed.has(game.match)) continue;
    if (game.match) listed.add(game.match);
    firsts.push(game);
  }
  if (firsts.length === 0 && next) return fetchPage(name, next, listed);
  const rows = firsts.map(async (game) => ({ game, games: await gamesWith(game, games) }));
  return { value: { rows: await Promise.all(rows), next } };
}

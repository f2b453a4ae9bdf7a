// The scores page's list of recent games, which grows on demand.

import { fetchGames, withQuery } from "../net/api.js";
import { byId, onClick } from "./dom.js";
import { gameRow } from "./result-rows.js";
import { ResultTable } from "./result-table.js";

const PAGE_SIZE = "20";

export class RecentGames {
  #table = new ResultTable("recent");
  #more = byId("more");
  #viewer;
  #name = "";
  #next = "";

  /** @param {string} viewer The name to mark. */
  constructor(viewer) {
    this.#viewer = viewer;
    onClick("#more", () => this.#showMore());
    onClick("#recent-retry", () => this.show(this.#name));
  }

  /** @param {string} name Empty for everyone's games. */
  show(name) {
    this.#name = name;
    this.#next = "";
    this.#more.hidden = true;
    byId("csv").setAttribute("href", withQuery("api/games.csv", { name, bom: "on" }));
    this.#load();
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
    const page = await this.#table.load(fetchGames({ name, limit: PAGE_SIZE, after }), {
      rowsOf: ({ games }) => games.map((game) => gameRow(game, this.#viewer)),
      ifEmpty: name ? "No games have that name." : "No games have been recorded yet.",
      append: after !== "",
    });
    if (!page) return;
    this.#next = String(page.next ?? "");
    this.#more.hidden = !this.#next;
  }
}

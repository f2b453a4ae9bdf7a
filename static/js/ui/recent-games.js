// The scores page's list of recent games, which grows on demand.

import { faultOf, isSameName } from "../model/name.js";
import { fetchGames, fetchNames } from "../net/api.js";
import { byId, element, onClick } from "./dom.js";
import { nameLink } from "./name-link.js";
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
    const page = await this.#table.load(fetchGames({ name, limit: PAGE_SIZE, after }), {
      rowsOf: ({ games }) => games.map((game) => gameRow(game, this.#viewer)),
      ifEmpty: name ? "No games have exactly that name." : "No games have been recorded yet.",
      append: after !== "",
    });
    if (!page) return;
    this.#next = String(page.next ?? "");
    this.#more.hidden = !this.#next;
  }
}

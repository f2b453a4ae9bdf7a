// The scores page's ladders, which grow on demand.

import { formatRating, LADDERS } from "../model/ratings.js";
import { fetchLadder } from "../net/ratings.js";
import { identity } from "../saved/identity.js";
import { byId, element, onClick, styled } from "./dom.js";
import { playerLabel } from "./player-label.js";
import { ResultTable } from "./result-table.js";

/** @import { Rung } from "../model/ratings.js" */

export class Ladder {
  #table = new ResultTable("ladder");
  #more = byId("ladder-more");
  #rows = byId("ladder-rows").children;
  #choice = { mode: "", by: "" };
  #next = "";

  constructor() {
    onClick("#ladder-more", () => this.#showMore());
    onClick("#ladder-retry", () => this.show(this.#choice));
  }

  /**
   * @param {{ mode: string, by: string }} choice
   * @returns {boolean} Whether the choice is a ladder, which then takes the leaderboard's place.
   */
  show(choice) {
    const isChosen = LADDERS.some(({ mode }) => mode === choice.mode);
    byId("ladder-part").hidden = !isChosen;
    byId("board-part").hidden = isChosen;
    byId("periods").hidden = isChosen;
    this.#choice = choice;
    this.#next = "";
    this.#more.hidden = true;
    if (isChosen) this.#load();
    return isChosen;
  }

  async #showMore() {
    const firstNew = this.#rows.length;
    await this.#load();
    this.#rows[firstNew]?.querySelector("a")?.focus();
  }

  async #load() {
    const { mode, by } = this.#choice;
    const rules = LADDERS.find((ladder) => ladder.mode === mode)?.rules ?? "";
    const page = await this.#table.load(fetchLadder(rules, { by, after: this.#next }), {
      rowsOf: ({ ratings }) =>
        ratings.map((each, index) => row(each, this.#rows.length + index + 1)),
      ifEmpty:
        by === "scripts"
          ? "No script is on this ladder yet. One that plays a match with a player’s key will be."
          : "Nobody is on this ladder yet. Give your name, and play the bot or a person.",
      append: this.#next !== "",
    });
    if (!page) return;
    this.#next = page.next ?? "";
    this.#more.hidden = !this.#next;
  }
}

/**
 * @param {Rung} player
 * @param {number} rank
 */
function row(player, rank) {
  const name = element("th", element("div", ...playerLabel({ name: player.name, owned: true })));
  name.setAttribute("scope", "row");
  const made = element(
    "tr",
    styled("td", "rank", String(rank)),
    name,
    styled("td", "figure", formatRating(player)),
    styled("td", "extra number", `±${player.deviation}`),
    styled("td", "tally", player.matches.toLocaleString()),
  );
  made.classList.toggle("own", identity.isMe(player.name));
  return made;
}

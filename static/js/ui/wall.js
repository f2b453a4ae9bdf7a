// The running games as small live boards, a page at a time.

import { byId, element } from "./dom.js";
import { widestBoard } from "./fit.js";
import { Tile } from "./tile.js";

/** Each board takes a socket of its own. */
const PAGE_SIZE = 24;
/** In CSS pixels: the least width of a board, and what a tile takes besides its board. */
const NARROWEST = 70;
const SURROUND = { width: 30, height: 98 };

export class Wall {
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  /** @type {string[] | null} */
  #ids = null;
  #page = 0;
  /** @type {string | null} */
  #chosen = null;
  #onChoose;

  /** @param {(id: string) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    byId("newer").addEventListener("click", () => this.#turn(-1));
    byId("older").addEventListener("click", () => this.#turn(1));
    new ResizeObserver(() => this.#fit()).observe(byId("games"));
    addEventListener("resize", () => this.#fit());
  }

  /** @param {string[] | null} ids Newest first; `null` while there is no server. */
  show(ids) {
    this.#ids = ids;
    const all = ids ?? [];
    const lastPage = Math.max(0, Math.ceil(all.length / PAGE_SIZE) - 1);
    this.#page = Math.min(this.#page, lastPage);
    this.#lay(all.slice(this.#page * PAGE_SIZE, (this.#page + 1) * PAGE_SIZE));

    byId("pages").hidden = lastPage === 0;
    byId("newer").toggleAttribute("disabled", this.#page === 0);
    byId("older").toggleAttribute("disabled", this.#page === lastPage);
    const summary = ids ? summarise(ids.length) : "Cannot reach the server. Trying again…";
    // Writing the same words again would have a screen reader repeat them every second.
    if (byId("summary").textContent !== summary) byId("summary").textContent = summary;
  }

  /** @param {string | null} id */
  mark(id) {
    this.#chosen = id;
    for (const [each, { button }] of this.#tiles) button.ariaPressed = String(each === id);
  }

  /** @param {number} pages */
  #turn(pages) {
    this.#page += pages;
    this.show(this.#ids);
  }

  /** @param {string[]} ids */
  #lay(ids) {
    for (const [id, tile] of this.#tiles) {
      if (ids.includes(id)) tile.game.resume(ids);
      else tile.close();
    }
    const listener = { onChoose: this.#onChoose, onOpponent: () => this.#group() };
    this.#tiles = new Map(ids.map((id) => [id, this.#tiles.get(id) ?? new Tile(id, listener)]));
    this.#group();
    this.mark(this.#chosen);
  }

  /** The two sides of a match share an item of the list, which no line breaks. */
  #group() {
    const list = byId("tiles");
    const alone = new Set(this.#tiles.values());
    const items = [];
    for (const tile of alone) {
      const partner = this.#tiles.get(tile.opponent ?? "");
      const group = partner && alone.delete(partner) ? [tile, partner] : [tile];
      alone.delete(tile);
      const old = tile.element.parentElement;
      const isSame =
        old?.children.length === group.length && group.every((each) => old.contains(each.element));
      items.push(old && isSame ? old : element("li", ...group.map((each) => each.element)));
    }
    for (const item of list.querySelectorAll("li")) if (!items.includes(item)) item.remove();
    // Items that stay are not moved, which would take the focus from them.
    for (const [place, item] of items.entries()) {
      if (list.children[place] !== item) list.insertBefore(item, list.children[place] ?? null);
    }
    this.#fit();
  }

  #fit() {
    const list = byId("tiles");
    const { width, top } = list.getBoundingClientRect();
    const box = { width, height: innerHeight - top - scrollY - (byId("pages").hidden ? 24 : 84) };
    const groups = [...list.children].map((item) => item.children.length);
    const widest = widestBoard(groups, box, (board) => ({
      width: board + SURROUND.width,
      height: 2 * board + SURROUND.height,
    }));
    // Beside an enlarged game, the wall is only for choosing another.
    const limit = byId("big").hidden ? Infinity : 2 * NARROWEST;
    list.style.setProperty("--board", `${Math.min(limit, Math.max(NARROWEST, widest))}px`);
  }
}

/**
 * @param {number} count
 * @returns {string}
 */
function summarise(count) {
  if (count === 0) return "No games are running. They will appear here as they start.";
  return count === 1 ? "1 game" : `${count.toLocaleString()} games`;
}

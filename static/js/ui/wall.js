// The running games as small live boards, a page at a time.

import { followGame } from "../session/watched.js";
import { Board } from "./board.js";
import { linkTo, statusOf } from "./captions.js";
import { byId } from "./dom.js";

/** Each board takes a socket of its own. */
const PAGE_SIZE = 24;

/** @typedef {{ item: HTMLElement, button: HTMLElement, stop: () => void }} Tile */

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
    for (const [id, { item, stop }] of this.#tiles) {
      if (ids.includes(id)) continue;
      stop();
      item.remove();
      this.#tiles.delete(id);
    }
    // Tiles that stay are never moved, which would take the focus from them.
    const list = byId("tiles");
    for (const [place, id] of ids.entries()) {
      if (!this.#tiles.has(id)) list.insertBefore(this.#add(id), list.children[place] ?? null);
    }
    this.mark(this.#chosen);
  }

  /**
   * @param {string} id
   * @returns {HTMLElement}
   */
  #add(id) {
    const [canvas, caption] = [document.createElement("canvas"), document.createElement("span")];
    const [button, link] = [document.createElement("button"), document.createElement("a")];
    const name = document.createElement("bdi");
    button.className = "tile";
    button.append(name, canvas, caption);
    button.addEventListener("click", () => this.#onChoose(id));
    link.href = linkTo(id);
    link.textContent = id.slice(0, 6);
    link.ariaLabel = `Link to game ${link.textContent}`;
    const item = document.createElement("li");
    item.append(button, link);

    const board = new Board(canvas);
    const unfollow = followGame(id, (sight) => {
      const { game } = sight;
      const playing =
        game.live && !game.event && !game.paused && !game.reconnecting && !sight.trouble;
      name.textContent = game.name;
      caption.textContent = playing ? `Rows: ${game.lines}` : statusOf(sight);
      board.show(game);
    });
    const stop = () => {
      unfollow();
      board.unmount();
    };
    this.#tiles.set(id, { item, button, stop });
    return item;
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

// A tournament's cross table, a few columns at a time: 200 entrants have 40,000 cells.

import { byId, element, setText } from "../dom.js";
import { tableRow } from "./rows.js";

const COLUMNS = 20;
/** The number and the name. */
const LABELS = 2;

export class CrossTable {
  /** @type {string[][]} */
  #rows = [];
  #first = 0;
  #choose;

  /** @param {(name: string, against: string) => void} choose A click on a cell asks for its games. */
  constructor(choose) {
    this.#choose = choose;
    byId("cross-before").addEventListener("click", () => this.#move(-COLUMNS));
    byId("cross-after").addEventListener("click", () => this.#move(COLUMNS));
  }

  /** @param {string[][] | null} rows The first is the heading. Solo games have none. */
  show(rows) {
    byId("cross").hidden = !rows;
    this.#rows = rows ?? [];
    this.#move(0);
  }

  /** @param {number} columns */
  #move(columns) {
    this.#first += columns;
    const [heading = [], ...rows] = this.#rows;
    const [first, end] = [this.#first, Math.min(this.#first + COLUMNS, rows.length)];
    /** @param {string[]} row */
    const shown = (row) => [...row.slice(0, LABELS), ...row.slice(LABELS + first, LABELS + end)];
    byId("cross-pages").hidden = rows.length <= COLUMNS;
    byId("cross-before").toggleAttribute("disabled", first === 0);
    byId("cross-after").toggleAttribute("disabled", end === rows.length);
    setText("cross-page", `Columns ${first + 1} to ${end}`);
    byId("cross-heading").replaceChildren(...shown(heading).map((text) => element("th", text)));
    const lines = rows.map((row) => {
      const line = tableRow(shown(row));
      [...line.children].slice(LABELS).forEach((cell, column) => {
        if (cell.textContent === ".") return;
        const [name = "", against = ""] = [row[1], rows[first + column]?.[1]];
        cell.className = "met";
        cell.setAttribute("title", `${name} against ${against}`);
        cell.addEventListener("click", () => this.#choose(name, against));
      });
      return line;
    });
    byId("cross-rows").replaceChildren(...lines);
  }
}

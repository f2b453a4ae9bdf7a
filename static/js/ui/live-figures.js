// The figures under the board of a modern game: the player's, and in a match the opponent's.

import { FIGURES } from "../model/figures.js";
import { byId, element, setText } from "./dom.js";

/** @import { Figure } from "../model/figures.js" */
/** @import { Snapshot } from "../session/snapshot.js" */

const CLOCK_MS = 250;

export class LiveFigures {
  /** @type {{ figure: Figure, own: HTMLElement, other: HTMLElement }[]} */
  #columns = [];
  #timer = 0;

  /** @param {readonly string[]} names */
  choose(names) {
    const figures = FIGURES.filter(({ name }) => names.includes(name));
    this.#columns = figures.map((figure) => ({ figure, own: element("td"), other: element("td") }));
    document.body.classList.toggle("has-figures", figures.length > 0);
    fillRow("figure-labels", figures.map(heading));
    fillRow(
      "own-figures",
      this.#columns.map(({ own }) => own),
    );
    fillRow(
      "rival-figures",
      this.#columns.map(({ other }) => other),
    );
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const { phase, pace, game, other: rival } = snapshot;
    const now = performance.now();
    const ms = pace.elapsed(now);
    for (const { figure, own, other } of this.#columns) {
      // A thin client has no tally, but it counts its pieces.
      const counted = figure.name === "pps" ? pace.piecesPerSecond(now).toFixed(2) : "–";
      setText(own, game.tally ? figure.format(game.tally, ms) : counted);
      setText(other, rival.tally ? figure.format(rival.tally, ms) : "–");
    }
    clearTimeout(this.#timer);
    if (phase !== "playing" || !game.modern) return;
    this.#timer = setTimeout(() => this.show(snapshot), CLOCK_MS);
  }
}

/** @param {Figure} figure */
function heading({ label, title }) {
  const short = element("abbr", label);
  short.title = title;
  return element("th", short);
}

/**
 * @param {string} id Of a row, whose first cell says whose it is.
 * @param {HTMLElement[]} cells
 */
function fillRow(id, cells) {
  const row = byId(id);
  row.replaceChildren(row.firstElementChild ?? "", ...cells);
}

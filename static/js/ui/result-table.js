// One of the scores page's tables, with the line that stands in for its rows.

import { byId, setText } from "./dom.js";

/** @import { Answer } from "../net/api.js" */

const UNAVAILABLE = 503;

export class ResultTable {
  #id;
  #rows;
  /** Counts requests, so that a slow answer cannot replace a later one. */
  #request = 0;

  /** @param {string} id The table's. Its parts are `ID-rows`, `ID-status` and `ID-retry`. */
  constructor(id) {
    this.#id = id;
    this.#rows = byId(`${id}-rows`);
  }

  /**
   * @template T
   * @param {Promise<Answer<T>>} asked
   * @param {object} display
   * @param {(value: T) => HTMLElement[]} display.rowsOf
   * @param {string} display.ifEmpty
   * @param {boolean} [display.append] Whether the rows so far stay.
   * @returns {Promise<T | null>} `null` after a failure, or if a later request has been made.
   */
  async load(asked, { rowsOf, ifEmpty, append = false }) {
    const request = ++this.#request;
    const table = byId(this.#id);
    table.setAttribute("aria-busy", "true");
    const answer = await asked;
    if (request !== this.#request) return null;
    table.removeAttribute("aria-busy");
    if (!append) this.#rows.replaceChildren();
    if (answer.value) this.#rows.append(...rowsOf(answer.value));
    table.hidden = this.#rows.childElementCount === 0;
    const trouble = "status" in answer ? explain(answer) : "";
    setText(`${this.#id}-status`, trouble || (table.hidden ? ifEmpty : ""));
    byId(`${this.#id}-retry`).hidden = !trouble || append;
    return answer.value;
  }

  /** @param {string} why It stands in for the rows. */
  clear(why) {
    this.#request += 1;
    this.#rows.replaceChildren();
    byId(this.#id).hidden = true;
    byId(`${this.#id}-retry`).hidden = true;
    setText(`${this.#id}-status`, why);
  }
}

/** @param {{ status: number, reason: string }} failure */
export function explain({ status, reason }) {
  if (status === UNAVAILABLE) return "The results are unavailable just now. Games go on as usual.";
  return reason || "Cannot reach the server.";
}

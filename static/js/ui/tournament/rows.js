// A row of the standings or the cross table.

import { element } from "../dom.js";

/**
 * @param {string[]} cells The second is a name.
 * @returns {HTMLElement}
 */
export function tableRow(cells) {
  /** @type {(text: string, column: number) => HTMLElement} */
  const cell = (text, column) => element("td", column === 1 ? element("bdi", text) : text);
  return element("tr", ...cells.map(cell));
}

// The bar beside a board that is as tall as the rows waiting to rise.

import { ROWS } from "../model/state.js";

/**
 * @param {HTMLElement} bar
 * @param {number} rows
 */
export function showIncoming(bar, rows) {
  const shown = Math.min(rows, ROWS);
  bar.style.setProperty("--rows", String(shown));
  const meter = bar.querySelector("meter");
  meter?.setAttribute("value", String(shown));
  meter?.setAttribute("aria-valuetext", rows === 1 ? "1 row" : `${rows} rows`);
}

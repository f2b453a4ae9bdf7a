// The bar beside a board that is as tall as the rows waiting to rise. Those that are ready are red.

import { ROWS } from "../model/state.js";

/** @import { GameState } from "../model/state.js" */

/**
 * @param {HTMLElement} bar
 * @param {Pick<GameState, "incoming" | "ready">} game
 */
export function showIncoming(bar, { incoming, ready }) {
  const shown = Math.min(incoming, ROWS);
  bar.style.setProperty("--rows", String(shown));
  bar.style.setProperty("--ready", String(Math.min(ready, ROWS)));
  const rows = incoming === 1 ? "1 row" : `${incoming} rows`;
  const meter = bar.querySelector("meter");
  meter?.setAttribute("value", String(shown));
  meter?.setAttribute("aria-valuetext", ready < incoming ? `${rows}, ${ready} ready` : rows);
}

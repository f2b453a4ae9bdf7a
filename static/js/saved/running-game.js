// The timed game that this tab is playing, in `sessionStorage`, so that it outlives a reload.

import { asObject } from "./settings.js";

/** @import { Snapshot } from "../session/snapshot.js" */

/** @typedef {{ address: string, parameters: string, token: string }} RunningGame */

const STORAGE_KEY = "tetris-game";
const VERSION = 1;

/** @returns {RunningGame | null} The game that the tab's last page left. It is given only once. */
export function takeRunningGame() {
  try {
    const text = sessionStorage.getItem(STORAGE_KEY);
    sessionStorage.removeItem(STORAGE_KEY);
    const { version, address, parameters, token } = asObject(JSON.parse(text ?? "{}"));
    if (version !== VERSION || !/^[0-9a-f]{32}$/.test(String(token))) return null;
    return { address: String(address), parameters: String(parameters), token: String(token) };
  } catch {
    return null;
  }
}

/** @param {Snapshot} snapshot */
export function keepRunningGame({ phase, mode, token }) {
  const game = { address: location.href, parameters: String(mode.parameters), token };
  try {
    if (!token || phase === "over" || phase === "failed") sessionStorage.removeItem(STORAGE_KEY);
    else sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ version: VERSION, ...game }));
  } catch {
    // With no storage the game still plays, and only a reload loses it.
  }
}

// Fetches a replay file, and makes the address that starts a game from a position in one.

import { BadReplay } from "../model/replay-file.js";
import { GARBAGE, letterOf } from "../model/shapes.js";
import { fetchWithKey, UNAUTHORISED } from "./credentials.js";

/** @import { GameState } from "../model/state.js" */

/** The same request may succeed later. */
export class Unavailable extends BadReplay {}

/**
 * @param {string} id
 * @returns {Promise<Blob>}
 */
export async function fetchReplay(id) {
  if (!/^[0-9a-f]{16}$/i.test(id)) throw new BadReplay("a game’s id is 16 hex digits");
  const unreachable = () => {
    throw new Unavailable("the server cannot be reached");
  };
  const response = await fetchWithKey(`api/games/${id}`).catch(unreachable);
  if (response.ok) return response.blob().catch(unreachable);
  if (response.status === 404) {
    throw new Unavailable(
      "the server has no replay of it. It may still be running, or was not recorded, or is no longer kept",
    );
  }
  if (response.status === UNAUTHORISED) throw new Unavailable("this server needs you to sign in");
  if (response.status === 503)
    throw new Unavailable("the server’s results are unavailable for now");
  throw new Unavailable(`the server answered with status ${response.status}`);
}

/**
 * @param {Readonly<GameState>} game
 * @param {string} coming The letters of the pieces after the live one.
 * @param {boolean} gravity
 * @returns {string | null} Relative to the replay page; `null` once the stack has topped out.
 */
export function linkToPosition({ modern, above, rows, live, hold, level, event }, coming, gravity) {
  if (!live || event === "gameover") return null;
  /** @param {number} cell */
  const letter = (cell) => (cell === GARBAGE ? "X" : cell ? letterOf(cell) : ".");
  const field = [...above, ...rows].map((row) => row.map(letter).join(""));
  const parameters = Object.entries({
    rules: modern ? "srs" : "classic",
    board: field.join("/").replace(/^(\.{10}(\/|$))+/, ""),
    tiles: letterOf(live.shape) + coming,
    hold: hold && letterOf(hold),
    level: modern && level,
    gravity: !gravity && "off",
  });
  const given = parameters.filter(([, value]) => value);
  return `./?${given.map((pair) => pair.join("=")).join("&")}`;
}

// What kind of game a set of parameters asks for.

/**
 * @typedef {object} Mode
 * @property {URLSearchParams} parameters
 * @property {"bot" | "friend" | "anyone" | null} opponent
 * @property {string} opponentName
 */

export const PUBLIC_ROOM = "anyone";

/**
 * @param {URLSearchParams} parameters
 * @returns {Mode}
 */
export function modeOf(parameters) {
  /** @param {string} name */
  const read = (name) => parameters.get(name)?.trim().toLowerCase();
  const bot = read("bot");
  return {
    parameters,
    opponent: bot ? "bot" : opponentIn(read("room")),
    opponentName: bot ? `Bot (${bot})` : "Opponent",
  };
}

/**
 * @param {string | undefined} room
 * @returns {Mode["opponent"]}
 */
function opponentIn(room) {
  if (!room) return null;
  return room === PUBLIC_ROOM ? "anyone" : "friend";
}

// From the page's address to the game's.

// The server refuses any name that it does not know, and chat apps add their own to links.
const GAME_PARAMETERS = new Set([
  "tiles",
  "seed",
  "gravity",
  "board",
  "extras",
  "rules",
  "level",
  "goal",
  "room",
  "bot",
]);

/**
 * Values and repeats are kept as written: the server is the one judge of those.
 *
 * @param {URL} page
 * @returns {URLSearchParams} The part of the page's query that describes a game.
 */
export function gameParameters(page) {
  const parameters = new URLSearchParams();
  for (const [written, value] of page.searchParams) {
    const name = written.trim().toLowerCase();
    if (GAME_PARAMETERS.has(name)) parameters.append(name, value);
  }
  return parameters;
}

/**
 * @param {URL} page
 * @returns {URL} The HTTP address that upgrades to this page's game. It is relative to the page,
 *   so a proxy may put both under any path.
 */
export function gameAddress(page) {
  const parameters = gameParameters(page);
  if (!parameters.has("extras")) parameters.append("extras", "on");
  return new URL(`ws?${parameters}`, page);
}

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
 * @param {URLSearchParams} game
 * @returns {URL} The HTTP address that upgrades to that game. It is relative to the page, so a
 *   proxy may put both under any path.
 */
export function gameAddress(page, game) {
  const parameters = new URLSearchParams(game);
  if (!parameters.has("extras")) parameters.append("extras", "on");
  return new URL(`ws?${parameters}`, page);
}

/**
 * @param {URL} page
 * @param {URLSearchParams} [game]
 * @returns {URL} The address at which this page starts that game at once, or else shows its menu.
 */
export function pageAddress(page, game) {
  const address = new URL(page);
  address.search = game?.toString() ?? "";
  address.hash = "";
  return address;
}

/**
 * Plain http has no `crypto.randomUUID`, and the server ignores the letter case of a room.
 *
 * @returns {string} A room name of 60 random bits.
 */
export function randomRoom() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => (byte % 32).toString(32)).join("");
}

// The server's results and parties over HTTP, and the addresses of the pages that show them.

/** @import { Result } from "../model/results.js" */

/**
 * @template T
 * @typedef {{ value: T } | { value: null, status: number, reason: string }} Answer
 *   `status` is 0 if no usable answer came. `reason` is the server's own line, if it gave one.
 */

const TIMEOUT_MS = 10_000;

/**
 * @param {string} id
 * @returns {Promise<Answer<Result>>}
 */
export function fetchResult(id) {
  return ask(`api/games/${encodeURIComponent(id)}/result`);
}

/**
 * @param {string} id
 * @param {string} token
 * @param {string} name
 * @returns {Promise<Answer<Result>>}
 */
export function nameGame(id, token, name) {
  return ask(`api/games/${encodeURIComponent(id)}/name`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ token, name }),
    // The player may be leaving the page.
    keepalive: true,
  });
}

/**
 * @param {{ mode: string, by: string, since: string }} board
 * @returns {Promise<Answer<{ scores: Result[] }>>}
 */
export function fetchScores({ mode, by, since }) {
  return ask(withQuery(`api/scores/${mode}`, { by, since }));
}

/**
 * @param {Partial<Record<"name" | "party" | "match" | "limit" | "after", string>>} query
 * @returns {Promise<Answer<{ games: Result[], next: string | number | null }>>}
 */
export function fetchGames(query) {
  return ask(withQuery("api/games", query));
}

/**
 * @param {string} like
 * @returns {Promise<Answer<{ names: string[] }>>}
 */
export function fetchNames(like) {
  return ask(withQuery("api/names", { like }));
}

/**
 * @param {{ rules: string }} settings
 * @returns {Promise<Answer<{ code: string, host: string }>>}
 */
export function createParty(settings) {
  return ask("api/parties", { method: "POST", body: JSON.stringify(settings) });
}

/**
 * @returns {Promise<Answer<{ played: number, games: number, over: boolean, interrupted: boolean,
 *   table: string[][], troubles: (string | null)[] }>>} The table's first row is its heading.
 *   `troubles` has an item for each other row.
 */
export function fetchTournament() {
  return ask("api/tournament");
}

/**
 * @param {Answer<unknown>} answer
 * @returns {boolean} Whether it is a failure of the link or the server, which may not last.
 */
export function isPassing(answer) {
  return "status" in answer && (answer.status === 0 || answer.status >= 500);
}

/** @param {string} id */
export function replayAddress(id) {
  return withQuery("replay", { game: id });
}

/** @param {Result} result */
export function scoresAddress({ standing }) {
  return withQuery("scores", standing ? { mode: standing.mode, by: standing.by } : {});
}

/**
 * @param {string} path
 * @param {Record<string, string>} parameters Empty ones are left out.
 */
export function withQuery(path, parameters) {
  const query = String(new URLSearchParams(Object.entries(parameters).filter(([, text]) => text)));
  return query ? `${path}?${query}` : path;
}

/**
 * @template T
 * @param {string} address
 * @param {RequestInit} [request]
 * @returns {Promise<Answer<T>>}
 */
async function ask(address, request) {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(address, { ...request, cache: "no-store", signal });
    if (response.ok) return { value: await response.json() };
    return { value: null, status: response.status, reason: await reasonOf(response) };
  } catch {
    return { value: null, status: 0, reason: "" };
  }
}

/**
 * A proxy's error page is HTML, and its source would tell a player nothing.
 *
 * @param {Response} response
 * @returns {Promise<string>} The server's one line of explanation, or nothing.
 */
export async function reasonOf(response) {
  const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
  return plain ? (await response.text().catch(() => "")).trim() : "";
}

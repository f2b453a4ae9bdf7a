// The server's results and parties over HTTP, and the addresses of the pages that show them.

import { identity } from "../saved/identity.js";
import { fetchWithKey } from "./credentials.js";

/** @import { Result } from "../model/results.js" */
/** @import { KeyedRequest } from "./credentials.js" */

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
 * @param {string} name The signed-in player's goes as the key, and any other without it.
 * @returns {Promise<Answer<Result>>}
 */
export function nameGame(id, token, name) {
  const isMine = identity.isMe(name);
  return ask(`api/games/${encodeURIComponent(id)}/name`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(isMine ? { token } : { token, name }),
    ...(!isMine && { key: null }),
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
 * @param {Record<string, string>} settings
 * @returns {Promise<Answer<{ code: string, host: string }>>}
 */
export function createParty(settings) {
  return ask("api/parties", { method: "POST", body: JSON.stringify(settings) });
}

/**
 * @returns {Promise<Answer<{ played: number, games: number, over: boolean, interrupted: boolean,
 *   stays: boolean, sprt: string | null, table: string[][], troubles: (string | null)[],
 *   cross: string[][] | null }>>} A table's first row is its heading. `troubles` has an item for
 *   each other row of `table`.
 */
export function fetchTournament() {
  return ask("api/tournament");
}

/**
 * @typedef {{ number: number, round: number | null, seed: string, players: string[],
 *   result: string, troubles: string[], replay: string | null }} TournamentGame
 */

/**
 * @param {{ name: string, against: string, page: string }} query
 * @returns {Promise<Answer<{ count: number, page: number, pages: number, games: TournamentGame[] }>>}
 */
export function fetchTournamentGames(query) {
  return ask(withQuery("api/tournament/games", query));
}

/**
 * An `img` cannot send a key by itself.
 *
 * @param {string} address Of an SVG file.
 * @param {KeyedRequest} [request]
 * @returns {Promise<Answer<string>>} What to give the `img` as its `src`.
 */
export function fetchImage(address, request) {
  return ask(address, request, async (response) => {
    return `data:image/svg+xml,${encodeURIComponent(await response.text())}`;
  });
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

/** @param {string} id The page goes on to the moment that decided this game. */
export function reviewAddress(id) {
  return withQuery("replay", { game: id, view: "review" });
}

/** @param {string} name */
export function profileAddress(name) {
  return withQuery("player", { name });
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
 * @param {KeyedRequest} [request] With a `signal` of `null`, it has no time limit.
 * @param {(response: Response) => Promise<T>} [read]
 * @returns {Promise<Answer<T>>}
 */
export async function ask(address, request, read = (response) => response.json()) {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetchWithKey(address, { cache: "no-store", signal, ...request });
    if (response.ok) return { value: await read(response) };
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

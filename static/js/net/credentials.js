// The one place where a key joins a request or a socket. It goes in a header, and only to the page's
// own origin: addresses end up in logs, and a cookie would reach other ports.

import { identity } from "../saved/identity.js";

/** @typedef {RequestInit & { key?: string | null }} KeyedRequest `key` replaces the one in use. */

export const UNAUTHORISED = 401;

let onUnauthorised = () => {};

/** @param {() => void} listener Called when the server wants a key, or refuses the one in use. */
export function listenForUnauthorised(listener) {
  onUnauthorised = listener;
}

/**
 * @param {string | URL} address
 * @param {KeyedRequest} [request]
 */
export async function fetchWithKey(address, { key, ...request } = {}) {
  const headers = new Headers(request.headers);
  const sent = keyFor(new URL(address, location.href), key);
  if (sent) headers.set("Authorization", `Bearer ${sent}`);
  const response = await fetch(address, { ...request, headers });
  if (response.status === UNAUTHORISED && key === undefined) onUnauthorised();
  return response;
}

/** @param {URL} address An `http:` or `https:` address. */
export function openSocket(address) {
  const key = keyFor(address);
  // The server echoes the first protocol, so the key is never sent back.
  return new WebSocket(address.href.replace(/^http/, "ws"), key ? ["tetris", `key.${key}`] : []);
}

/**
 * @param {URL} address
 * @param {string | null} [key]
 */
function keyFor({ origin, pathname, searchParams }, key = identity.player?.key) {
  // A game under a link's name is not the player's, and a running one must outlast a change of key.
  const isKeyless =
    pathname.endsWith("/ws") && (searchParams.has("name") || searchParams.has("rejoin"));
  return origin === location.origin && !isKeyless ? key : null;
}

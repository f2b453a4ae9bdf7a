// What makes a browser the same member of a party in every tab and after every reload.

/** @import { Store } from "./store.js" */

/**
 * A host who made the party by script adds `#host=SECRET` to the page's address. The secret is taken
 * out of the address at once, since that is about to be shown on a projector or copied.
 *
 * @param {Store} store
 * @param {string} code
 */
export function takeHostSecret(store, code) {
  const secret = new URLSearchParams(location.hash.slice(1)).get("host");
  if (secret === null) return;
  store.keepSecret(code, secret.trim().toLowerCase());
  history.replaceState(history.state, "", location.pathname + location.search);
}

/**
 * @param {Store} store
 * @param {string} code
 * @returns {string} A new one on the first visit. Plain http has no `crypto.randomUUID`.
 */
export function memberSecret(store, code) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const secret = store.secret(code) ?? fresh;
  store.keepSecret(code, secret);
  return secret;
}

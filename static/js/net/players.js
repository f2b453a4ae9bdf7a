// Claiming, renaming and deleting a player, and asking whose a key is. `identity` follows the answers.

import { identity } from "../saved/identity.js";
import { ask, fetchImage } from "./api.js";
import { UNAUTHORISED } from "./credentials.js";
import { signInLink } from "./sign-in-link.js";

/** @import { Player } from "../saved/identity.js" */
/** @import { Answer } from "./api.js" */

/**
 * @param {string | null} key
 * @returns {Promise<Answer<{ closed: boolean, name: string | null }>>}
 */
export async function fetchOwner(key) {
  /** @type {Answer<{ closed: boolean, name: string | null }>} */
  const answer = await ask("api/me", { key });
  if (answer.value) identity.isRequired = answer.value.closed;
  return answer;
}

/**
 * Learns whether the server is closed, and the player's present name. A doubtful key gets another
 * try while nobody is signed in, since a server may have been without its database for a time.
 *
 * @returns {Promise<Player | null>} The signed-in player, if the server has just refused the key.
 */
export async function checkKey() {
  const held = identity.player ?? identity.spare.find(({ doubtful }) => doubtful);
  const answer = await fetchOwner(held?.key ?? null);
  if (!held) return null;
  const { key } = held;
  if (answer.value) {
    const player = { name: answer.value.name ?? held.name, key };
    if (!identity.player && identity.holds(key)) identity.signIn(player);
    else identity.rename(player);
    return null;
  }
  const isRefused = answer.status === UNAUTHORISED && identity.player?.key === key;
  if (isRefused) identity.setAside(held);
  if (answer.status !== 0) await fetchOwner(null);
  return isRefused ? held : null;
}

/**
 * @param {string} name
 * @returns {Promise<Answer<{ name: string }>>}
 */
export function claimOrRename(name) {
  const { player } = identity;
  return player ? rename(player, name) : claim(name);
}

/** @param {string} name */
async function claim(name) {
  // The answer holds the only copy of the key, so it is awaited however long it takes.
  /** @param {Event} event */
  const askToStay = (event) => event.preventDefault();
  addEventListener("beforeunload", askToStay);
  /** @type {Answer<Player>} */
  const answer = await ask("api/players", { ...posting({ name }), key: null, signal: null });
  removeEventListener("beforeunload", askToStay);
  if (answer.value) identity.signIn(answer.value);
  return answer;
}

/**
 * @param {Player} player
 * @param {string} name
 */
async function rename({ key }, name) {
  /** @type {Answer<{ name: string }>} */
  const answer = await change(key, (address) =>
    ask(`${address}/name`, { ...posting({ name }), key }),
  );
  if (answer.value) identity.rename({ name: answer.value.name, key });
  return answer;
}

/** @param {Player} player */
export async function deletePlayer({ key }) {
  const request = { method: "DELETE", key };
  const answer = await change(key, (address) => ask(address, request, async () => true));
  if (answer.value) identity.remove(key);
  return answer;
}

/** @param {Player} player */
export function fetchQrCode({ key }) {
  return fetchImage("api/me/qr.svg", { ...posting({ link: signInLink(key) }), key });
}

/**
 * A player's routes go by name, and another device may have changed that.
 *
 * @template T
 * @param {string} key
 * @param {(address: string) => Promise<Answer<T>>} send
 * @returns {Promise<Answer<T>>}
 */
async function change(key, send) {
  const owner = await fetchOwner(key);
  if ("status" in owner) return owner;
  return send(`api/players/${encodeURIComponent(owner.value.name ?? "")}`);
}

/** @param {object} body */
function posting(body) {
  const headers = { "Content-Type": "application/json" };
  return { method: "POST", headers, body: JSON.stringify(body) };
}

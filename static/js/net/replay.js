// Fetches a replay file.

import { BadReplay } from "../model/replay-file.js";
import { fetchWithKey, UNAUTHORISED } from "./credentials.js";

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

// What the server recorded for a game whose end the page did not hear of.

import { fetchResult, isPassing } from "./api.js";

/** @import { Result } from "../model/results.js" */

const RETRY_MS = 2000;

/**
 * Asks until the server and its database answer.
 *
 * @param {string} id
 * @param {() => boolean} isWanted
 * @returns {Promise<Result | null>} `null` if there is no record, or it is no longer wanted.
 */
export async function awaitRecord(id, isWanted) {
  while (isWanted()) {
    const answer = await fetchResult(id);
    if (!isPassing(answer)) return answer.value;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return null;
}

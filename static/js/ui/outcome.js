// How a game ended, in words.

import { wordsFor } from "../model/goal.js";

/** @import { Snapshot } from "../session/snapshot.js" */

/** @typedef {{ title: string, detail: string }} Outcome */

/**
 * What a party adds to the end of a round of two.
 *
 * @typedef {object} Duel
 * @property {"topped-out" | "left" | null} rivalExit `null` until the party has said.
 * @property {string} standing
 */

/** @type {Record<string, Outcome>} */
const MATCH = {
  win: { title: "You win", detail: "Your opponent topped out." },
  gameover: { title: "You lose", detail: "You topped out." },
  "opponent-left": { title: "Your opponent left", detail: "They left the match before the end." },
  left: {
    title: "You were away too long",
    detail: "A match waits 20 seconds for a lost connection.",
  },
  aborted: {
    title: "Match aborted",
    detail: "A server stopped, or lost its link to another. Nobody wins.",
  },
};

/**
 * @param {Snapshot} snapshot
 * @param {Duel | null} duel
 * @returns {Outcome}
 */
export function outcomeOf({ game: { event }, other, mode }, duel) {
  // A party calls it a win however the other player went out.
  if (event === "win" && duel && duel.rivalExit !== "topped-out") {
    const why = other.reconnecting ? "Your opponent dropped out." : "Your opponent left.";
    return { title: "You win", detail: duel.rivalExit ? why : "" };
  }
  if (event === "opponent-left" && other.reconnecting) {
    return {
      title: "Your opponent dropped out",
      detail: "Their connection was lost for 20 seconds.",
    };
  }
  if (mode.opponent) return MATCH[event ?? ""] ?? { title: "Match over", detail: "" };
  const title = mode.goal && wordsFor(mode.goal).endings[event ?? ""];
  return { title: title ?? "Game over", detail: "" };
}

// How a game ended, in words.

/** @import { Mode } from "../model/mode.js" */

/** @typedef {{ title: string, detail: string }} Outcome */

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
    detail: "The link to your opponent’s server was lost. Nobody wins.",
  },
};

/**
 * @param {string} event
 * @param {Mode} mode
 * @param {boolean} wasReconnecting Whether the opponent was last seen without a connection.
 * @returns {Outcome}
 */
export function outcomeOf(event, mode, wasReconnecting) {
  if (event === "opponent-left" && wasReconnecting) {
    return {
      title: "Your opponent dropped out",
      detail: "Their connection was lost for 20 seconds.",
    };
  }
  if (mode.opponent) return MATCH[event] ?? { title: "Match over", detail: "" };
  return { title: event === "finished" ? "Sprint finished" : "Game over", detail: "" };
}

// A watched game's status in words, and its address.

/** @import { Sight } from "../session/watched.js" */

const ENDINGS = new Map([
  ["gameover", "Game over"],
  ["finished", "Finished"],
  ["win", "Won the match"],
  ["opponent-left", "The opponent left"],
  ["aborted", "A server was lost"],
  ["left", "The player left"],
  ["gone", "This game is not running"],
  ["lost", "Connection lost"],
]);

/**
 * @param {Sight} sight
 * @returns {string}
 */
export function statusOf({ game, opponent, trouble }) {
  const ending = game.event ?? trouble;
  if (ending) return ENDINGS.get(ending) ?? "Ended";
  if (!game.live) return "Connecting…";
  if (game.reconnecting) return "Reconnecting…";
  if (game.paused) return "Paused";
  return opponent ? "In a match" : "Playing";
}

/**
 * @param {string} id
 * @returns {string} Relative to this page.
 */
export function linkTo(id) {
  return `?${new URLSearchParams({ game: id })}`;
}

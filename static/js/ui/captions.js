// A watched game's player and status in words, and its address.

/** @import { Sight } from "../session/watched.js" */

const ENDINGS = new Map([
  ["gameover", "Game over"],
  ["finished", "Finished"],
  ["win", "Won the match"],
  ["opponent-left", "Won: the opponent left"],
  ["aborted", "A server was lost"],
  ["left", "The player left"],
  ["gone", "This game is not running"],
  ["unknown", "No such game"],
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
 * @param {string | null} opponent
 * @returns {string} What stands for a missing name. It tells the two sides of a match apart.
 */
export function namelessOf(id, opponent) {
  return opponent ? `Player ${id < opponent ? 1 : 2}` : "No name";
}

/**
 * @param {string} id
 * @returns {string} Relative to this page.
 */
export function linkTo(id) {
  return `?${new URLSearchParams({ game: id })}`;
}

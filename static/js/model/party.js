// A party as its lobby socket tells it, and a round's boards folded from their changes.

import { fold, NO_GAME, ROWS } from "./state.js";

/** @import { GameState, Message } from "./state.js" */

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {number} wins In this series.
 * @property {number} rounds_won In all of them.
 * @property {boolean} ready
 * @property {boolean} playing
 * @property {boolean} [host]
 * @property {boolean} [guest] Its name is owned by someone else.
 * @property {boolean} [owned] Its name is its own player's.
 * @property {boolean} [bot]
 * @property {boolean} [script]
 * @property {boolean} [away]
 */

/**
 * @typedef {object} PartySettings
 * @property {"classic" | "srs"} rules
 * @property {"plain" | "league"} terms
 * @property {number} wins
 * @property {number | null} players
 * @property {string | null} seed
 * @property {number | null} pace
 * @property {number | null} pps
 * @property {boolean} locked
 * @property {"free" | "generated" | "players"} names
 */

/** @typedef {{ round: number, winner: string | null, guest?: boolean }} Won */

/**
 * @typedef {object} Lobby
 * @property {string} id Public, unlike the code.
 * @property {string} code
 * @property {PartySettings} settings
 * @property {Member[]} members In the order in which they joined.
 * @property {number} removed How many the host keeps out.
 * @property {"lobby" | "countdown" | "playing"} phase
 * @property {number} begun How many rounds have begun.
 * @property {(string | null)[]} places Of the last round, winner first. A removed name is `null`.
 * @property {(Won & { replay: string })[]} recent Newest first.
 * @property {(Won & { wins: number })[]} series Newest first.
 * @property {string | null} winner Of the series.
 */

/** @typedef {{ name: string | null, ticket: string | null, host: boolean, renamed?: boolean }} You */

/**
 * @typedef {object} BoardKeys
 * @property {string | null} name
 * @property {boolean} [guest]
 * @property {number | null} target The seat that its next attack hits; `null` once it is out.
 * @property {number | null} place
 * @property {boolean} [left] It is out, though it did not top out.
 * @property {Message["live"]} [live]
 * @property {number[]} [rows] From the highest that holds a cell.
 * @property {number} [garbage]
 * @property {number} [incoming]
 * @property {number} [ready]
 */

/** @typedef {BoardKeys & { game: Readonly<GameState> }} Seat */

/**
 * @param {Seat | undefined} earlier
 * @param {Partial<BoardKeys>} changes
 * @returns {Seat}
 */
export function foldSeat(earlier, changes) {
  const seat = { name: "", target: null, place: null, game: NO_GAME, ...earlier, ...changes };
  const { live, rows = [], garbage, incoming, ready } = seat;
  const hasNewBoard = changes.rows !== undefined || changes.garbage !== undefined;
  const board = hasNewBoard ? [...Array(ROWS - rows.length).fill(0), ...rows] : undefined;
  return { ...seat, game: fold(seat.game, { live, board, garbage, incoming, ready }) };
}

/**
 * @param {string} rules
 * @returns {Record<string, string>} The settings that the page asks for with them.
 */
export function settingsFor(rules) {
  return { rules, terms: rules === "srs" ? "league" : "plain" };
}

/**
 * Whether the score is that of a series of several rounds. One that has been won stays as it was,
 * whatever the host sets for the next.
 *
 * @param {Lobby} lobby
 */
export function isSeries({ members, winner, settings }) {
  return (members.find(({ name }) => name === winner) ?? settings).wins > 1;
}

/**
 * Whether the latest round was stopped by the host or with its server, and so counts for nobody.
 *
 * @param {Lobby} lobby
 */
export function isVoid({ phase, begun, recent }) {
  return phase === "lobby" && begun > (recent[0]?.round ?? 0);
}

/**
 * @param {Lobby} lobby
 * @param {Member} member
 * @returns {number} Its wins in the series, or without one its running score.
 */
export function winsOf(lobby, member) {
  return isSeries(lobby) ? member.wins : member.rounds_won;
}

/**
 * @param {Lobby} lobby
 * @returns {Member[]} By wins, then by their places in the last round.
 */
export function standingsOf(lobby) {
  const { members, places } = lobby;
  /** @param {Member} member */
  const place = ({ name }) => (places.includes(name) ? places.indexOf(name) : places.length);
  return [...members].sort(
    (one, other) => winsOf(lobby, other) - winsOf(lobby, one) || place(one) - place(other),
  );
}

/**
 * @param {string} text A code as someone typed it, or a whole link.
 * @returns {string}
 */
export function readCode(text) {
  const code = /[?&;]party=([^&#]*)/i.exec(text)?.[1] ?? text;
  // A chat app may take the sentence's full stop or bracket into the link.
  return code.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
}

/** @param {number} place */
export function ordinal(place) {
  const endings = { one: "st", two: "nd", few: "rd" };
  const rule = new Intl.PluralRules("en", { type: "ordinal" }).select(place);
  return `${place}${endings[/** @type {keyof endings} */ (rule)] ?? "th"}`;
}

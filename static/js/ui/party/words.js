// How a party stands, in words.

import { isSeries, isVoid, ordinal } from "../../model/party.js";

/** @import { Lobby, PartySettings, Won } from "../../model/party.js" */
/** @import { Party } from "../../session/party.js" */
/** @import { Snapshot } from "../../session/snapshot.js" */

/** @type {Record<string, string>} */
const ENDINGS = {
  full: "This party is full",
  removed: "The host has removed you",
  locked: "The host has locked this party",
  left: "You have left the party",
  replaced: "This party is open in newer tabs",
};
/** More names than this are counted and not listed. */
const LISTED = 3;

/** @param {string} name It must not turn the words around it. */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}

/** @param {Pick<Won, "winner" | "guest">} won It gives nothing for a name that has been removed. */
export function winnerOf({ winner, guest }) {
  return winner ? `${isolated(winner)}${guest ? " (guest)" : ""}` : "";
}

/** @param {string[]} names */
export function listOf(names) {
  const rest = names.length > LISTED ? [`${names.length - LISTED + 1} more`] : [];
  const listed = names.slice(0, LISTED - rest.length).map(isolated);
  return new Intl.ListFormat("en-GB").format([...listed, ...rest]);
}

/** @param {string} line One of the server's, which start in lower case. */
export function sentence(line) {
  return line && `${line.charAt(0).toUpperCase()}${line.slice(1).replace(/\.$/, "")}.`;
}

/**
 * @param {Party} party
 * @returns {[title: string, status: string]}
 */
export function headingOf({ lobby, ending, isConnected, you, code }) {
  if (ending?.why === "unknown") {
    return lobby
      ? ["This party has ended", "Its server no longer has it."]
      : [
          `No party has the code ${code}`,
          "Check the code. A party ends 7 days after its last use.",
        ];
  }
  if (ending?.why === "needs-key")
    return ["This party is for signed-in players", "Give a name to make it yours, or sign in."];
  if (ending) {
    const title = ENDINGS[ending.why];
    return title ? [title, ""] : ["You cannot join this party", sentence(ending.words)];
  }
  if (!lobby) return ["Party", "Connecting…"];
  return [titleOf(lobby), isConnected ? statusOf(lobby, you.name) : "Reconnecting…"];
}

/** @param {Lobby} lobby */
function titleOf(lobby) {
  const { phase, begun, winner } = lobby;
  const [first] = lobby.places;
  if (phase === "playing") return `Round ${begun}`;
  if (isVoid(lobby)) return `Round ${begun} was interrupted, and does not count`;
  if (winner && isSeries(lobby))
    return `${winnerOf({ winner, guest: lobby.series[0]?.guest })} wins the series`;
  if (first)
    return `${winnerOf({ winner: first, guest: lobby.recent[0]?.guest })} wins round ${begun}`;
  return "Party";
}

/**
 * @param {Lobby} lobby
 * @param {string | null} me
 */
function statusOf({ phase, members, settings: { players }, begun }, me) {
  const playing = members.filter((member) => member.playing).length;
  if (phase === "countdown") return `Round ${begun + 1} is starting…`;
  if (phase === "playing") return `${playing} still playing`;
  const ready = members.filter((member) => member.ready).length;
  if (members.length === 0) return "Nobody has joined yet.";
  if (players) return `${ready} ready. A round starts when ${players} are.`;
  if (members.length === 1)
    return me ? "Send the link to a friend." : "Waiting for a second player.";
  const awaited = members.filter((member) => !member.ready).map(({ name }) => name);
  const others = awaited.filter((name) => name !== me);
  if (others.length > 0)
    return `${ready} of ${members.length} ready. Waiting for ${listOf(others)}.`;
  if (awaited.length > 0)
    return members.length > 2
      ? "All the others are ready."
      : `${listOf(members.filter((member) => member.ready).map(({ name }) => name))} is ready.`;
  return members.every((member) => member.bot) ? "Waiting for a player." : "All are ready.";
}

/** @param {PartySettings} settings */
export function termsOf({ rules, terms, wins, pace, pps, seed, locked, names }) {
  return [
    rules === "srs" ? "Modern rules" : "Classic rules",
    terms === "league" && "league terms",
    wins > 1 && `first to ${wins} wins`,
    pace && `at most ${pace} ${pace === 1 ? "piece" : "pieces"} a second`,
    pps && `bots at ${pps} ${pps === 1 ? "piece" : "pieces"} a second`,
    seed && `seed ${seed}`,
    names === "generated" && "made-up names",
    names === "players" && "signed-in players only",
    locked && "locked",
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {Snapshot} snapshot
 * @returns {string} What has become of the player's own game, if anything has.
 */
export function resultOf({ phase, game, place, failure, calledOff }) {
  if (phase === "waiting" && calledOff) return "The others left during the countdown.";
  if (game.event === "left") return "You were away too long for that round.";
  if (failure) return sentence(failure.reason || "the connection to your game was lost");
  if (game.event === "win") return "You win the round!";
  if (game.event === "gameover") return place ? `You came ${ordinal(place)}.` : "You topped out.";
  return game.event && game.live ? "The round was aborted." : "";
}

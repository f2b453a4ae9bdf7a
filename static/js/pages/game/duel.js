// A party's round of two, which ends on the end card as any match does.

import { isSeries, isVoid, winsOf } from "../../model/party.js";
import { isolated } from "../../ui/party/words.js";

/** @import { Party } from "../../session/party.js" */
/** @import { Duel } from "../../ui/outcome.js" */

/**
 * @param {Party} party
 * @returns {Duel | null} `null` after a larger round, and once the next one is starting.
 */
export function duelOf({ lobby, seats, you, me, ending }) {
  const seat = seats.find(({ name }) => name !== you.name);
  if (ending || !lobby || lobby.phase === "countdown" || seats.length !== 2 || !seat) return null;
  if (isVoid(lobby)) return null;
  const exit = seat.left ? "left" : "topped-out";
  const rivalExit = seat.target === null ? exit : null;
  const rival = lobby.members.find(({ name }) => name === seat.name);
  if (!me || !rival || lobby.phase !== "lobby") return { rivalExit, standing: "" };
  const sentences = [
    `Rounds won: you ${winsOf(lobby, me)}, ${isolated(rival.name)} ${winsOf(lobby, rival)}.`,
    lobby.winner && isSeries(lobby) && `${isolated(lobby.winner)} wins the series.`,
    rival.ready && !rival.bot && `${isolated(rival.name)} is ready.`,
  ];
  return { rivalExit, standing: sentences.filter(Boolean).join(" ") };
}

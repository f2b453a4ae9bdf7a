// A few words about the connection, while it is not as it should be.

import { formatTime } from "../model/pace.js";
import { setText } from "./dom.js";

/** @import { Snapshot } from "../session/snapshot.js" */

/** @type {Record<Snapshot["link"], { inPlay: string, afterwards: string }>} */
const WORDS = {
  up: { inPlay: "", afterwards: "" },
  down: {
    inPlay: "Reconnecting…",
    afterwards: "The server does not have this result yet. It is sent once the connection is back.",
  },
  stopped: {
    inPlay: "The server has shut down.",
    afterwards: "The server has shut down. This result is sent once it is back.",
  },
  gone: {
    inPlay: "The server has lost this game.",
    afterwards: "The server does not have all of this game.",
  },
};

/** @param {Snapshot} snapshot */
export function showLink({ phase, mode, game, link, kept }) {
  const { inPlay, afterwards } = WORDS[link];
  const playsOn = game.live && !mode.opponent ? " You can play on." : "";
  const cardTells = phase === "over" || phase === "failed" || phase === "cut-off";
  setText("notice", inPlay && !cardTells ? inPlay + playsOn : "");
  setText("unverified", mode.opponent ? "" : kept ? describe(kept) : afterwards);
}

/** @param {NonNullable<Snapshot["kept"]>} kept */
function describe(kept) {
  if (kept === "nothing") return "The server has no record of this game.";
  const part = `a score of ${kept.score.toLocaleString()}, after ${formatTime(kept.ms, 1)}`;
  return `The server kept only part of this game: ${part}.`;
}

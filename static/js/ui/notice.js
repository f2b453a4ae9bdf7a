// A few words about the connection, while it is not as it should be.

import { setText } from "./dom.js";

/** @import { Snapshot } from "../session/snapshot.js" */

/** @param {Snapshot} snapshot */
export function showLink({ phase, mode, game, link }) {
  const trouble = link !== "up" && phase !== "failed";
  const playsOn = game.live && !mode.opponent ? " You can play on." : "";
  const words = link === "down" ? "Reconnecting…" : "The server has lost this game.";
  setText("notice", trouble && phase !== "over" ? words + playsOn : "");
  setText(
    "unverified",
    trouble && !mode.opponent ? "The server has not verified this result." : "",
  );
}

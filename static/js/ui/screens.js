// Shows the card that belongs to the session's phase; during play there is none.

import { byId, setText } from "./dom.js";
import { showRivalRating } from "./ratings.js";
import { WaitingCard } from "./waiting-card.js";

/** @import { Failure } from "../net/connection.js" */
/** @import { Phase, Snapshot } from "../session/snapshot.js" */

/** @type {Record<Failure["kind"], { title: string, advice: string }>} */
const FAILURES = {
  refused: {
    title: "This game cannot start",
    advice: "The server refused the options in this page’s address.",
  },
  unauthorised: {
    title: "This game needs a key",
    advice: "Try again to sign in.",
  },
  "other-engine": {
    title: "The server has changed",
    advice: "Reload this page.",
  },
  unrecorded: {
    title: "The server has lost this match",
    advice: "It has no result for you, but you can start a new game.",
  },
  busy: {
    title: "The server is busy",
    advice: "It cannot take another game now. Try again in a moment.",
  },
  unreachable: {
    title: "Cannot reach the server",
    advice: "Check that it is running and that you are online.",
  },
  shutdown: {
    title: "The server shut down",
    advice: "You can start a new game once it is back.",
  },
  replaced: {
    title: "This game has moved",
    advice: "Another tab has taken it over.",
  },
  lost: {
    title: "Connection lost",
    advice: "This game cannot go on, but you can start a new one.",
  },
};

export class Screens {
  /** @type {Phase | "party" | null} */
  #phase = null;
  #waiting = new WaitingCard();

  /**
   * @param {Snapshot} snapshot
   * @param {boolean} inLobby A party's own screen then stands for the card.
   */
  show(snapshot, inLobby) {
    const { mode, countdown, failure } = snapshot;
    const phase = inLobby ? "party" : snapshot.phase;
    if (phase === "countdown") setText("count", String(countdown));
    if (phase === this.#phase) return;
    this.#phase = phase;
    if (phase === "waiting") this.#waiting.show(snapshot);
    if (phase === "countdown") showRivalRating(snapshot);
    if (phase === "paused") byId("paused-cost").hidden = mode.contest?.allowsPause ?? true;
    if (phase === "paused") byId("paused-return").hidden = !snapshot.hasReturned;
    if (phase !== "over") setText("announcer", phase === "playing" && mode.opponent ? "Go!" : "");
    if (failure) explain(failure);

    for (const screen of document.querySelectorAll(".screen")) {
      screen.toggleAttribute("hidden", screen.id !== phase);
    }
    // The card takes the focus, not its button, which the Space that lost the game would press.
    byId(phase === "playing" ? "stage" : phase).focus({ preventScroll: true });
  }
}

/** @param {Failure} failure */
function explain({ kind, reason = "" }) {
  byId("failed-title").textContent = FAILURES[kind].title;
  byId("failed-advice").textContent = FAILURES[kind].advice;
  byId("failed-reason").textContent = reason;
  byId("failed-reason").hidden = !reason;
  // The same address would be refused again.
  setText("failed-action", kind === "refused" ? "Menu" : "Try again");
  byId("failed-menu").hidden = kind === "refused";
}

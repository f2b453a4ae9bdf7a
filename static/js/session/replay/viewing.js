// An open replay file: the game that is being played back, and the opponent beside it.

import { isBefore, START } from "./moment.js";
import { Playback } from "./playback.js";
import { Recording } from "./recording.js";

/** @import { RecordedGame } from "../../model/replay-file.js" */

export class Viewing {
  /** @type {{ index: number, recording: Recording } | null} */
  rival = null;
  #isServed;

  /**
   * @param {RecordedGame[]} games
   * @param {string | null} id The game to show. A file from disk has none, and shows its first.
   */
  constructor(games, id) {
    this.games = games;
    this.#isServed = id !== null;
    const found = games.findIndex((game) => id && game.id?.toLowerCase() === id.toLowerCase());
    this.chosen = Math.max(found, 0);
    this.playback = new Playback(this.#load(this.chosen));
    if (games.length > 1) this.chooseRival(this.chosen === 0 ? 1 : 0);
    const { recording } = this.playback;
    /** A solo game that a server's stop ended can be taken up again, and still be ranked. */
    this.mayGoOn =
      this.#isServed && !this.rival && recording.stateAt(recording.end).event === "aborted";
  }

  /** The chosen game's id, if the file is the server's. */
  get servedId() {
    return this.#isServed ? (this.games[this.chosen]?.id ?? null) : null;
  }

  /** The opponent's moment that goes with the chosen game's. */
  get rivalMoment() {
    const { moment, isAtEnd } = this.playback;
    // The winner of a duel plays on for the moment that the news takes to arrive.
    if (this.rival && isAtEnd && this.games.length === 2) return this.rival.recording.end;
    return (isBefore(START, moment) && this.rival?.recording.atTime(moment.time)) || START;
  }

  /** @param {number} index If this is the opponent's, the two games change places. */
  choose(index) {
    if (index === this.chosen) return;
    const { recording, moment, playing, speed } = this.playback;
    const swapped = this.rival?.index === index ? this.rival.recording : null;
    if (swapped) this.rival = { index: this.chosen, recording };
    else recording.close();
    this.chosen = index;
    this.playback = Object.assign(new Playback(swapped ?? this.#load(index)), { playing, speed });
    if (isBefore(START, moment)) this.playback.moment = this.playback.recording.atTime(moment.time);
  }

  /** @param {number} index */
  chooseRival(index) {
    if (index === this.chosen) {
      this.choose(this.rival?.index ?? index);
      return;
    }
    this.rival?.recording.close();
    this.rival = { index, recording: this.#load(index) };
  }

  close() {
    this.playback.recording.close();
    this.rival?.recording.close();
  }

  /** @param {number} index */
  #load(index) {
    return new Recording(/** @type {RecordedGame} */ (this.games[index]));
  }
}

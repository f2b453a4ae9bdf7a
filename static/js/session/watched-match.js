// A watched game with its opponent's, while they run and after their end.

import { waitForReplayEngine } from "../model/engine.js";
import { readReplay } from "../model/replay-file.js";
import { fetchResult } from "../net/api.js";
import { fetchReplay } from "../net/replay.js";
import { Recording } from "./replay/recording.js";
import { FollowedGame } from "./watched.js";

/** @import { Result } from "../model/results.js" */
/** @import { GameState } from "../model/state.js" */
/** @import { Sight } from "./watched.js" */

/** @typedef {{ id: string, sight: Sight, result: Result | null }} Side With the server's record. */

const NOT_FOUND = 404;

export class WatchedMatch {
  /** @type {Map<string, Result | null>} Of games that have ended; `null` if the server has none. */
  #results = new Map();
  /** @type {FollowedGame[]} */
  #games;
  /** @type {Map<string, GameState>} Last states from the replay, for ends that were not seen. */
  #past = new Map();
  #onChange;

  /**
   * @param {string} id
   * @param {(match: WatchedMatch) => void} onChange
   */
  constructor(id, onChange) {
    this.id = id;
    this.#onChange = onChange;
    this.#games = [this.#follow(id)];
  }

  /** @returns {Side[]} The chosen game, and then its opponent's if it has just one. */
  get sides() {
    const ids = new Set([...this.#games.map(({ id }) => id), ...this.#past.keys()]);
    return [...ids].flatMap((id) => {
      const sight = this.#sightOf(id);
      return sight ? { id, sight, result: this.#results.get(id) ?? null } : [];
    });
  }

  /** @param {string} id */
  has(id) {
    return this.#games.some((game) => game.id === id);
  }

  /** @param {string[]} running */
  resume(running) {
    for (const game of this.#games) game.resume(running);
  }

  stop() {
    this.#onChange = () => {};
    for (const game of this.#games) game.stop();
  }

  /**
   * @param {string} id
   * @returns {Sight | undefined}
   */
  #sightOf(id) {
    const seen = this.#games.find((game) => game.id === id)?.sight;
    const game = seen?.trouble === null ? undefined : this.#past.get(id);
    if (game) return { game, opponent: null, trouble: null };
    const isUnknown = seen?.trouble === "gone" && !seen.game.live && this.#results.get(id) === null;
    return isUnknown ? { ...seen, trouble: "unknown" } : seen;
  }

  /** @param {string} id */
  #follow(id) {
    /** @type {FollowedGame} */
    const followed = new FollowedGame(id, () => this.#update(followed.sight));
    return followed;
  }

  /** @param {Sight} sight */
  async #update({ game, opponent, trouble }) {
    if (opponent && this.#games.length === 1) this.#games.push(this.#follow(opponent));
    this.#onChange(this);
    if (!game.event && trouble !== "gone") return;
    await this.#fetchResults();
    // Without its replay, a past game is still shown by its figures.
    if (!trouble || !this.#results.get(this.id)?.replay) return;
    this.#past = await lastStates(this.id).catch(() => this.#past);
    await this.#fetchResults();
  }

  async #fetchResults() {
    const ended = this.sides.filter(({ sight }) => sight.game.event || sight.trouble);
    for (const { id } of ended.filter(({ result }) => !result)) {
      const answer = await fetchResult(id);
      if (answer.value) this.#results.set(id, answer.value);
      else if (answer.status === NOT_FOUND && !this.#results.has(id)) this.#results.set(id, null);
    }
    this.#onChange(this);
  }
}

/**
 * @param {string} id
 * @returns {Promise<Map<string, GameState>>} Of this game, and of its opponent's if it had just one.
 */
async function lastStates(id) {
  const [file, engine] = await Promise.all([fetchReplay(id), waitForReplayEngine()]);
  if (!engine) return new Map();
  const games = await readReplay(file, engine);
  const shown = games.filter((game) => games.length === 2 || game.id === id);
  return new Map(
    shown.map((game) => {
      const recording = new Recording(game);
      const state = { ...recording.stateAt(recording.end), name: game.name, guest: game.guest };
      recording.close();
      return [game.id ?? "", state];
    }),
  );
}

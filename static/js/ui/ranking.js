// The part of the end card that comes from the server's record: rank, rates and links.

import { boardOf, ratesOf } from "../model/results.js";
import { fetchResult, nameGame, replayAddress, scoresAddress } from "../net/api.js";
import { byId, element, figure, onClick } from "./dom.js";
import { NameForm } from "./name-form.js";

/** @import { Result } from "../model/results.js" */
/** @import { PlayerName } from "../saved/player-name.js" */
/** @import { EndedGame } from "../session/session.js" */

const RETRY_MS = 2000;
const [BAD_REQUEST, CONFLICT] = [400, 409];

export class Ranking {
  #name;
  #form = new NameForm({ onName: (name) => this.#submit(name), onSkip: () => this.#skip() });
  /** @type {EndedGame | null} */
  #game = null;
  #retryTimer = 0;

  /** @param {PlayerName} name */
  constructor(name) {
    this.#name = name;
    onClick("#add-name", (button) => {
      this.#form.open();
      button.hidden = true;
    });
  }

  /** @param {EndedGame | null} game */
  show(game) {
    if (game?.id === this.#game?.id) return;
    this.#game = game;
    clearTimeout(this.#retryTimer);
    this.#form.close();
    for (const id of ["rates", "ranking", "result-links"]) byId(id).hidden = true;
    if (game) this.#load(game);
  }

  /** @param {EndedGame} game */
  async #load(game) {
    const answer = await fetchResult(game.id);
    if (game !== this.#game) return;
    if (answer.value) this.#fill(answer.value, game);
    // A result waits in the server until its database is back.
    else if (answer.status === 0 || answer.status >= 500) {
      this.#retryTimer = setTimeout(() => this.#load(game), RETRY_MS);
    }
  }

  /**
   * @param {Result} result
   * @param {EndedGame} game
   */
  #fill(result, { token }) {
    byId("rates").replaceChildren(...ratesOf(result).map(figure));
    byId("replay-link").setAttribute("href", replayAddress(result.id));
    byId("replay-link").hidden = !result.replay;
    byId("scores-link").setAttribute("href", scoresAddress(result));
    byId("rates").hidden = false;
    byId("result-links").hidden = false;
    byId("ranking").hidden = result.opponents.length > 0;
    byId("rank").replaceChildren(...describe(result, token !== null));
    this.#form.close();

    const wantsName = Boolean(result.standing && token) && result.name === null;
    const { current, wasAsked } = this.#name;
    byId("add-name").hidden = !wantsName || !wasAsked || current !== "";
    // The player may have chosen a name while this game was paused.
    if (wantsName && current) this.#submit(current);
    else if (wantsName && !wasAsked) this.#form.offer();
  }

  /** @param {string} name */
  async #submit(name) {
    const game = this.#game;
    if (!game?.token) return;
    const answer = await nameGame(game.id, game.token, name);
    // A name that came too late for this game is still good for the next.
    const isSound = answer.value !== null || answer.status !== BAD_REQUEST;
    if (isSound && name !== this.#name.current) this.#name.choose(name);
    if (game !== this.#game) return;
    if (answer.value) return this.#fill(answer.value, game);
    // An earlier try got through after all.
    const named = answer.status === CONFLICT ? (await fetchResult(game.id)).value : null;
    if (game !== this.#game) return;
    if (named?.name) return this.#fill(named, game);
    this.#form.offer();
    this.#form.complain(answer.reason || "The server did not answer. Try again.");
  }

  #skip() {
    if (!this.#name.current) this.#name.choose("");
    this.#form.close();
    byId("add-name").hidden = false;
  }
}

/**
 * @param {Result} result
 * @param {boolean} canBeNamed
 * @returns {(Node | string)[]}
 */
function describe({ name, standing, unranked = "" }, canBeNamed) {
  if (!standing) return [unranked];
  const place = [element("b", `#${standing.rank}`), " on the ", element("span", boardOf(standing))];
  if (name === null) {
    const advice = canBeNamed ? "" : " Set one in Settings for your next game.";
    return ["With a name, this game would be ", ...place, `.${advice}`];
  }
  const who = element("bdi", name);
  if (standing.best) return [who, " is ", ...place, "."];
  return ["This game would be ", ...place, ", but ", who, " has done at least as well."];
}

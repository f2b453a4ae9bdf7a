// The part of the end card that comes from the server's record: rank, rates and links.

import { contestNamed, formatResult, resultOf } from "../model/mode.js";
import { boardOf, ratesOf } from "../model/results.js";
import { fetchResult, isPassing, nameGame, replayAddress, scoresAddress } from "../net/api.js";
import { sendOwedNames } from "../net/naming.js";
import { byId, element, figure, onClick } from "./dom.js";
import { NameForm } from "./name-form.js";

/** @import { Result } from "../model/results.js" */
/** @import { PlayerName } from "../saved/player-name.js" */
/** @import { EndedGame } from "../session/session.js" */

const RETRY_MS = 2000;
const RESEND_MS = 10_000;
const [BAD_REQUEST, CONFLICT] = [400, 409];

export class Ranking {
  #name;
  #form = new NameForm({
    onName: (name) => this.#submit(name),
    onSkip: () => this.#skip(),
    onLeave: () => this.#keepTyped(),
  });
  /** @type {EndedGame | null} */
  #game = null;
  #retryTimer = 0;
  #resendTimer = 0;

  /** @param {PlayerName} name */
  constructor(name) {
    this.#name = name;
    name.onChoose = () => this.#sendOwed();
    this.#sendOwed();
    onClick("#add-name", (button) => {
      this.#form.open();
      button.hidden = true;
    });
  }

  /** @param {EndedGame | null} game */
  show(game) {
    if (game?.id === this.#game?.id) return;
    this.#keepTyped();
    this.#game = game;
    clearTimeout(this.#retryTimer);
    this.#form.close();
    for (const id of ["rates", "ranking", "result-links"]) byId(id).hidden = true;
    if (!game) return;
    if (game.token) this.#name.notePlayed({ id: game.id, token: game.token });
    if (game.token && !this.#name.current && !this.#name.wasAsked) this.#form.listen();
    this.#load(game);
  }

  /** @param {EndedGame} game */
  async #load(game) {
    const answer = await fetchResult(game.id);
    if (game !== this.#game) return;
    if (answer.value) return this.#fill(answer.value, game);
    this.#form.close();
    // A result waits in the server until its database is back.
    if (isPassing(answer)) this.#retryTimer = setTimeout(() => this.#load(game), RETRY_MS);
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

    const wantsName = Boolean(result.standing && token) && result.name === null;
    const { current, wasAsked } = this.#name;
    byId("add-name").hidden = !wantsName || !wasAsked || current !== "";
    if (wantsName && !current && !wasAsked) this.#form.offer();
    else this.#form.close();
    // The player may have chosen a name while this game was paused.
    if (wantsName && current) this.#submit(current);
  }

  /** @param {string} name */
  async #submit(name) {
    const game = this.#game;
    if (!game?.token) return;
    const answer = await nameGame(game.id, game.token, name);
    if (answer.value) this.#name.settle(game.id);
    // A name that did not reach this game is still good for the next.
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

  /** A name that was typed counts, however the card is left. */
  #keepTyped() {
    const [name, game] = [this.#form.typed, this.#game];
    if (!name || !game?.token) return;
    this.#form.close();
    this.#name.choose(name, { id: game.id, token: game.token });
  }

  async #sendOwed() {
    // An earlier game that has got its name may be a better one than the card's.
    if ((await sendOwedNames(this.#name)) && this.#game) this.#load(this.#game);
    clearTimeout(this.#resendTimer);
    if (this.#name.owed.length === 0) return;
    this.#resendTimer = setTimeout(() => this.#sendOwed(), RESEND_MS);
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
  const onBoard = [" on the ", element("span", boardOf(standing))];
  const place = [element("b", `#${standing.rank}`), ...onBoard];
  if (name === null) {
    const advice = canBeNamed ? "" : " Set one in Settings for your next game.";
    return ["With a name, this game would be ", ...place, `.${advice}`];
  }
  const best = standing.best_game;
  if (!best) return [element("bdi", name), " is ", ...place, "."];
  const contest = contestNamed(standing.mode);
  const result = contest ? formatResult(contest, resultOf(contest, best) ?? 0) : "an earlier game";
  const rank = element("b", best.rank === 1 ? "first" : `#${best.rank}`);
  return [`Your best is still ${result}, which is `, rank, ...onBoard, "."];
}

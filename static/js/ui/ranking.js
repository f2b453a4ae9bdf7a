// The part of the end card that comes from the server's record: rank, rates and links.

import { contestNamed, formatResult, resultOf } from "../model/mode.js";
import { boardOf, ratesOf } from "../model/results.js";
import {
  fetchResult,
  isPassing,
  profileAddress,
  replayAddress,
  reviewAddress,
  scoresAddress,
} from "../net/api.js";
import { UNAUTHORISED } from "../net/credentials.js";
import { sendOwedNames } from "../net/naming.js";
import { identity } from "../saved/identity.js";
import { giveName } from "./account/give-name.js";
import { byId, element, figure, onClick } from "./dom.js";
import { NameForm } from "./name-form.js";
import { playerLabel, profileLink } from "./player-label.js";
import { showRatingChange } from "./ratings.js";

/** @import { Result } from "../model/results.js" */
/** @import { PlayerName } from "../saved/player-name.js" */
/** @import { EndedGame } from "../session/session.js" */

const RETRY_MS = 2000;
const RESEND_MS = 10_000;

export class Ranking {
  #name;
  #form = new NameForm({
    onName: (name) => this.#give(name),
    onSkip: () => this.#skip(),
    onPageHide: () => this.#rememberTyped(),
  });
  /** @type {EndedGame | null} */
  #game = null;
  /** Whether the card's game has been given a name, which the server may yet refuse. */
  #wasNamed = false;
  /** Counts requests, so that a slow answer cannot replace a later one. */
  #request = 0;
  #retryTimer = 0;
  #resendTimer = 0;

  /** @param {PlayerName} name */
  constructor(name) {
    this.#name = name;
    name.listen(() => this.#sendOwed());
    identity.listen(() => this.#game && this.#load(this.#game));
    this.#sendOwed();
    onClick("#add-name", (button) => {
      this.#form.open();
      button.hidden = true;
    });
  }

  /** @param {EndedGame | null} game */
  show(game) {
    if (game?.id === this.#game?.id) return;
    // A name that was typed counts, however the card is left.
    if (this.#form.typed) this.#give(this.#form.typed);
    this.#game = game;
    this.#wasNamed = false;
    clearTimeout(this.#retryTimer);
    this.#form.close();
    for (const id of ["rates", "ranking", "result-links", "key-note"]) byId(id).hidden = true;
    showRatingChange(null);
    if (!game) return;
    if (game.token) this.#name.notePlayed({ id: game.id, token: game.token });
    if (game.token && !this.#name.current && !this.#name.wasAsked) this.#form.listen();
    this.#load(game);
  }

  /** @param {EndedGame} game */
  async #load(game) {
    const request = ++this.#request;
    const answer = await fetchResult(game.id);
    if (game !== this.#game || request !== this.#request) return;
    // A rating comes only with the end of the match.
    if (answer.value?.undecided) this.#retryTimer = setTimeout(() => this.#load(game), RETRY_MS);
    if (answer.value) return this.#fill(answer.value, game);
    this.#form.close();
    if (answer.status === UNAUTHORISED) askToSignIn();
    // A result waits in the server until its database is back.
    if (isPassing(answer)) this.#retryTimer = setTimeout(() => this.#load(game), RETRY_MS);
  }

  /**
   * @param {Result} result
   * @param {EndedGame} game
   */
  #fill(result, { id, token }) {
    showRatingChange(result);
    byId("rates").replaceChildren(...ratesOf(result).map(figure));
    byId("replay-link").setAttribute("href", replayAddress(result.id));
    byId("review-link").setAttribute("href", reviewAddress(result.id));
    for (const link of ["review-link", "replay-link"]) byId(link).hidden = !result.replay;
    byId("scores-link").setAttribute("href", scoresAddress(result));
    byId("profile-link").setAttribute("href", profileAddress(result.name ?? ""));
    byId("profile-link").hidden = !result.owned;
    byId("rank-sign-in").hidden = !result.guest;
    byId("rates").hidden = false;
    byId("result-links").hidden = false;
    byId("ranking").hidden =
      result.opponents.length > 0 && !result.guest && !result.guest_opponents;
    byId("rank").replaceChildren(...describe(result, token !== null));

    const wantsName = Boolean(result.standing && token) && result.name === null;
    const { current, wasAsked } = this.#name;
    byId("add-name").hidden = !wantsName || !wasAsked || current !== "";
    if (wantsName && !current && !wasAsked) this.#form.offer();
    else this.#form.close();
    // The player may have chosen a name while this game was paused, or signed in since.
    if (!token || !wantsName || !current || this.#wasNamed) return;
    this.#wasNamed = true;
    this.#name.nameGames({ id, token });
  }

  /**
   * @param {string} name
   * @returns {Promise<boolean>} Whether the card is still there, and its question is settled.
   */
  async #give(name) {
    const game = this.#game;
    if (!game?.token) return false;
    this.#wasNamed = true;
    const { fault } = await giveName(name, this.#name, { id: game.id, token: game.token });
    if (game !== this.#game) return false;
    this.#wasNamed = !fault;
    byId("key-note").hidden = !this.#name.isOwned;
    if (fault) this.#form.open();
    else this.#form.close();
    this.#form.complain(fault);
    return !fault;
  }

  /** A page that is closing would never get a claim's key, so the next one offers the claim. */
  #rememberTyped() {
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

function askToSignIn() {
  byId("rank").replaceChildren("This server is closed. Sign in to see your rank and your replay.");
  byId("add-name").hidden = true;
  byId("rank-sign-in").hidden = false;
  byId("ranking").hidden = false;
}

/**
 * @param {Result} result
 * @param {boolean} canBeNamed
 * @returns {(Node | string)[]}
 */
function describe(result, canBeNamed) {
  const { name, guest, owned, standing, unranked = "" } = result;
  if (guest) {
    const why = "Somebody owns this name, so the game is on no leaderboard, profile or rating.";
    return [...playerLabel(result), element("br"), why];
  }
  const [rival] = result.guest_opponents ?? [];
  if (rival) return [element("bdi", rival), " played as a guest, and counts for no rating."];
  if (!standing) return [unranked];
  const onBoard = [" on the ", element("span", boardOf(standing))];
  const place = [element("b", `#${standing.rank}`), ...onBoard];
  if (name === null) {
    const advice = canBeNamed ? "" : " Set one in Settings for your next game.";
    return ["With a name, this game would be ", ...place, `.${advice}`];
  }
  const best = standing.best_game;
  if (!best) return [owned ? profileLink(name) : element("bdi", name), " is ", ...place, "."];
  const contest = contestNamed(standing.mode);
  const feat = contest ? formatResult(contest, resultOf(contest, best) ?? 0) : "an earlier game";
  const rank = element("b", best.rank === 1 ? "first" : `#${best.rank}`);
  return [`Your best is still ${feat}, which is `, rank, ...onBoard, "."];
}

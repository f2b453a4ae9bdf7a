// Settings, best results, nameless games and the secrets of parties in `localStorage`. Whatever goes
// wrong there, they last for this visit.

import { asObject, readSettings } from "./settings.js";

/** @import { Contest } from "../model/mode.js" */
/** @import { Settings } from "./settings.js" */

/** @typedef {Pick<Storage, "getItem" | "setItem">} Shelf */
/** @typedef {{ id: string, token: string, ended: number, name: string }} NamelessGame */

/**
 * @typedef {object} Saved
 * @property {Settings} settings
 * @property {Record<string, number>} bests A score or milliseconds, by the contest's name, such as
 *   `classic`, `sprint-40` or `marathon-level-5`.
 * @property {string[][]} [parties] Each party's code and this browser's secret, newest first.
 * @property {NamelessGame[]} [nameless] `ended` is in milliseconds since 1970, and `name` is the
 *   one that the game is to get.
 */

const STORAGE_KEY = "tetris";
const VERSION = 1;
const MAX_PARTIES = 20;
const MAX_NAMELESS = 50;

export class Store {
  #open;
  /** @type {Saved} */
  #saved = { settings: readSettings(null), bests: {} };
  /** @type {"newer" | "unavailable" | null} */
  #trouble = null;

  /** @param {() => Shelf} open A function, since even naming `localStorage` can throw. */
  constructor(open) {
    this.#open = open;
    this.refresh();
  }

  get settings() {
    return this.#saved.settings;
  }

  /** Why changes are not being saved. */
  get trouble() {
    return this.#trouble;
  }

  /**
   * @param {Contest} contest
   * @returns {number | null}
   */
  best({ name }) {
    return this.#saved.bests[name] ?? null;
  }

  /** @param {Partial<Settings>} changes */
  change(changes) {
    this.refresh();
    this.#saved.settings = readSettings({ ...this.settings, ...changes });
    this.#write();
  }

  /**
   * @param {Contest} contest
   * @param {number} result A score, or a time in milliseconds.
   * @returns {boolean} Whether it is a new best.
   */
  record(contest, result) {
    this.refresh();
    const best = this.best(contest);
    const better = best === null || (contest.best === "least" ? result < best : result > best);
    if (!better || !isResult(result)) return false;
    this.#saved.bests[contest.name] = result;
    this.#write();
    return true;
  }

  /**
   * @param {string} code
   * @returns {string | null} What makes this browser a member or the host of that party.
   */
  secret(code) {
    this.refresh();
    return this.#saved.parties?.find(([each]) => each === code)?.[1] ?? null;
  }

  /**
   * @param {string} code
   * @param {string} secret
   */
  keepSecret(code, secret) {
    this.refresh();
    const others = this.#saved.parties?.filter(([each]) => each !== code) ?? [];
    this.#saved.parties = [[code, secret], ...others].filter(isCodeAndSecret).slice(0, MAX_PARTIES);
    this.#write();
  }

  /** The games that have no name on the server, newest first. */
  get nameless() {
    this.refresh();
    return this.#saved.nameless ?? [];
  }

  /** @param {(games: NamelessGame[]) => NamelessGame[]} change */
  changeNameless(change) {
    // Reading takes in another tab's changes, and so replaces `#saved`.
    const games = change(this.nameless).slice(0, MAX_NAMELESS);
    this.#saved.nameless = games;
    this.#write();
  }

  /** Takes in what another tab, perhaps of a later release, has saved. */
  refresh() {
    if (this.#trouble) return;
    try {
      const text = this.#open().getItem(STORAGE_KEY);
      const { version, settings, bests, parties, nameless } = parse(text);
      if (typeof version === "number" && version > VERSION) this.#trouble = "newer";
      if (version !== VERSION) return;
      this.#saved = { settings: readSettings(settings), bests: readBests(bests) };
      if (Array.isArray(parties)) this.#saved.parties = parties.filter(isCodeAndSecret);
      if (Array.isArray(nameless)) this.#saved.nameless = nameless.filter(isNamelessGame);
    } catch {
      this.#trouble = "unavailable";
    }
  }

  #write() {
    if (this.#trouble) return;
    try {
      this.#open().setItem(STORAGE_KEY, JSON.stringify({ version: VERSION, ...this.#saved }));
    } catch {
      this.#trouble = "unavailable";
    }
  }
}

/**
 * @param {string | null} text
 * @returns {Record<string, unknown>}
 */
function parse(text) {
  try {
    return asObject(JSON.parse(text ?? "{}"));
  } catch {
    return {};
  }
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
function isResult(value) {
  return typeof value === "number" && Number.isSafeInteger(value) && value > 0;
}

/** @param {unknown} entry */
function isCodeAndSecret(entry) {
  return Array.isArray(entry) && typeof entry[1] === "string" && /^[0-9a-f]{32}$/.test(entry[1]);
}

/** @param {unknown} entry */
function isNamelessGame(entry) {
  const { id, token, ended, name } = asObject(entry);
  return [id, token, name].every((text) => typeof text === "string") && typeof ended === "number";
}

/**
 * @param {unknown} saved
 * @returns {Record<string, number>}
 */
function readBests(saved) {
  const entries = Object.entries(asObject(saved));
  return Object.fromEntries(entries.flatMap(([name, n]) => (isResult(n) ? [[name, n]] : [])));
}

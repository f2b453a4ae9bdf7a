// Who this browser is signed in as. It may hold the only copy of a key, so only `remove` drops one.
// The keys have an item of their own in `localStorage`, which no change of the settings rewrites.

import { isSameName } from "../model/name.js";
import { asObject } from "./settings.js";

/** @import { Shelf } from "./store.js" */

/** @typedef {{ name: string, key: string }} Player The name is empty until the server has told it. */
/** @typedef {Player & { doubtful: boolean }} Spare The server has refused a doubtful key, or has yet to see it. */
/** @typedef {{ player: Player | null, spare: Spare[] }} Keys */

const VERSION = 1;
export const KEY = /^[0-9a-f]{32}$/;

export class Identity {
  #open;
  /** @type {Keys} */
  #keys = { player: null, spare: [] };
  #isSaved = true;
  #isRequired = false;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {() => Shelf} open A function, since even naming `localStorage` can throw. */
  constructor(open) {
    this.#open = open;
  }

  get player() {
    return this.#read().player;
  }

  /** The keys that are kept but not in use, newest first. */
  get spare() {
    return this.#read().spare;
  }

  /** Otherwise the keys last only as long as the page. */
  get isSaved() {
    return this.#isSaved;
  }

  /** Whether the server has said that it is closed. */
  get isRequired() {
    return this.#isRequired;
  }

  set isRequired(isRequired) {
    if (isRequired === this.#isRequired) return;
    this.#isRequired = isRequired;
    this.#tell();
  }

  /** @param {string | null} name */
  isMe(name) {
    const { player } = this;
    return player !== null && isSameName(name, player.name);
  }

  /** @param {() => void} listener It hears of this tab's changes, and of other tabs'. */
  listen(listener) {
    this.#listeners.push(listener);
    addEventListener("storage", ({ key }) => (key === null || key === itemName()) && listener());
  }

  /** @param {Player} player Whoever was signed in becomes a spare. */
  signIn({ name, key }) {
    const { player, spare } = this.#without(key);
    const former = player ? [{ ...player, doubtful: false }] : [];
    this.#write({ player: { name, key }, spare: [...former, ...spare] });
  }

  /** @param {Player} renamed Nothing changes unless its key is the one in use. */
  rename({ name, key }) {
    const { player } = this;
    if (player?.key === key && player.name !== name) this.signIn({ name, key });
  }

  /** @param {Player} doubted Its key is kept, but not used. */
  setAside({ name, key }) {
    const { player, spare } = this.#without(key);
    this.#write({ player, spare: [{ name, key, doubtful: true }, ...spare] });
  }

  /** @param {string} key */
  holds(key) {
    return this.player?.key === key || this.spare.some((each) => each.key === key);
  }

  /** @param {string} key */
  remove(key) {
    this.#write(this.#without(key));
  }

  /** @param {string} key */
  #without(key) {
    const { player, spare } = this.#read();
    return {
      player: player?.key === key ? null : player,
      spare: spare.filter((each) => each.key !== key),
    };
  }

  /** Another tab may have written since the last time. */
  #read() {
    if (!this.#isSaved) return this.#keys;
    try {
      const keys = parse(this.#open().getItem(itemName()));
      if (keys) this.#keys = keys;
      else this.#isSaved = false;
    } catch {
      this.#isSaved = false;
    }
    return this.#keys;
  }

  /** @param {Keys} keys */
  #write(keys) {
    this.#keys = keys;
    try {
      const text = JSON.stringify({ version: VERSION, ...keys });
      if (this.#isSaved) this.#open().setItem(itemName(), text);
    } catch {
      this.#isSaved = false;
    }
    this.#tell();
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}

export const identity = new Identity(() => localStorage);

/** A proxy may put several servers under one origin, and none may get another's key. */
function itemName() {
  return `tetris-player:${new URL("./", location.href).pathname}`;
}

/**
 * @param {string | null} text
 * @returns {Keys | null} `null` if a later release wrote it.
 */
function parse(text) {
  try {
    const { version, player, spare } = asObject(JSON.parse(text ?? "{}"));
    if (typeof version === "number" && version > VERSION) return null;
    return {
      player: isPlayer(player) ? player : null,
      spare: Array.isArray(spare) ? spare.filter(isPlayer) : [],
    };
  } catch {
    return { player: null, spare: [] };
  }
}

/**
 * @param {unknown} entry
 * @returns {entry is Spare}
 */
function isPlayer(entry) {
  const { name, key } = asObject(entry);
  return typeof name === "string" && typeof key === "string" && KEY.test(key);
}

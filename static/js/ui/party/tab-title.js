// The tab's title, which tells someone in another tab what has happened in the party or match.

/** @import { Lobby } from "../../model/party.js" */

const NEWS_MS = 5000;

export class TabTitle {
  #usual = document.title;
  /** @type {Lobby | null} */
  #lobby = null;
  #timer = 0;
  /** The member whom the news names. It goes when the name does. */
  #about = "";

  constructor() {
    document.addEventListener("visibilitychange", () => this.#forgetSoon());
  }

  /**
   * @param {Lobby | null} lobby
   * @param {string | null} [me]
   */
  show(lobby, me) {
    const before = this.#lobby;
    this.#lobby = lobby;
    if (!lobby || !before) return this.tell("");
    const known = new Set(before.members.map(({ name }) => name));
    const hasGrown = lobby.members.length > before.members.length;
    const newcomer = lobby.members.find(({ name }) => !known.has(name) && name !== me);
    const hasStarted = lobby.phase !== "lobby" && before.phase === "lobby";
    if (hasStarted || (lobby.phase === "countdown" && before.phase === "playing"))
      this.tell("The round is starting");
    else if (lobby.phase === "lobby" && before.phase !== "lobby") this.tell("The round is over");
    else if (hasGrown && newcomer) this.tell(`${newcomer.name} joined`, newcomer.name);
    else if (this.#about && !lobby.members.some(({ name }) => name === this.#about)) this.tell("");
  }

  /**
   * @param {string} news
   * @param {string} [about]
   */
  tell(news, about = "") {
    this.#about = about;
    document.title = [news, this.#lobby && `Party ${this.#lobby.code}`, this.#usual]
      .filter(Boolean)
      .join(" · ");
    if (news) this.#forgetSoon();
  }

  /** News stays until it has been seen. */
  #forgetSoon() {
    clearTimeout(this.#timer);
    if (!document.hidden) this.#timer = setTimeout(() => this.tell(""), NEWS_MS);
  }
}

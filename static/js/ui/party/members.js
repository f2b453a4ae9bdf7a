// The list of members, which is also the standings.

import { ordinal, standingsOf, winsOf } from "../../model/party.js";
import { profileAddress } from "../../net/api.js";
import { byId, element, setText, styled } from "../dom.js";
import { marksOf } from "../player-label.js";
import { PENCIL } from "./markup.js";

/** @import { Lobby, Member, You } from "../../model/party.js" */
/** @import { Moderation } from "./moderation.js" */

/** A long list takes more columns, so that a projector shows it whole. */
const COLUMN_LENGTHS = [10, 30, 60, 100];

class Row {
  #place = styled("span", "place");
  #profile = element("a");
  #note = element("small");
  #who = styled("span", "who", this.#profile, this.#note);
  #state = styled("span", "state");
  #wins = styled("b", "wins");
  #rename = styled("button", "rename");
  /** It asks, and pressed again takes the question back. So taps on one spot remove nobody. */
  #remove = styled("button", "remove");
  #confirm = styled("button", "confirm-removal", "Remove");
  #name;
  /** A question does not outlast it, or a late tap of the next round could answer. */
  #phase = "";

  /**
   * @param {string} name
   * @param {Moderation} moderation
   */
  constructor(name, moderation) {
    this.#profile.append(element("bdi", name));
    this.#profile.setAttribute("target", "_blank");
    const buttons = [this.#rename, this.#confirm, this.#remove];
    this.item = element("li", this.#place, this.#who, this.#state, this.#wins, ...buttons);
    this.#name = name;
    this.#confirm.ariaLabel = `Yes, remove ${name}`;
    this.#confirm.addEventListener("click", () => moderation.remove(name));
    this.#rename.innerHTML = PENCIL;
    this.#rename.ariaLabel = `Rename ${name}`;
    this.#rename.title = "Rename";
    this.#rename.addEventListener("click", () => moderation.askForName(name));
    this.#remove.addEventListener("click", () => this.#ask(!this.item.matches(".asking")));
    this.#ask(false);
  }

  /** @param {boolean} asking */
  #ask(asking) {
    this.item.classList.toggle("asking", asking);
    this.#confirm.hidden = !asking;
    setText(this.#remove, asking ? "Keep" : "×");
    this.#remove.ariaLabel = `${asking ? "Keep" : "Remove"} ${this.#name}`;
  }

  /**
   * @param {Member} member
   * @param {Lobby} lobby
   * @param {You} you
   */
  show(member, lobby, you) {
    const { places, begun, winner, phase } = lobby;
    const wins = winsOf(lobby, member);
    const isMe = member.name === you.name;
    const place = places.indexOf(member.name) + 1;
    setText(this.#place, place ? ordinal(place) : "");
    setText(this.#note, [isMe && "you", member.host && "host"].filter(Boolean).join(", "));
    if (!member.guest) this.#who.querySelector("mark")?.remove();
    else if (!this.#who.querySelector("mark")) this.#profile.after(...marksOf(member));
    if (member.owned) this.#profile.setAttribute("href", profileAddress(member.name));
    else this.#profile.removeAttribute("href");
    setText(this.#state, stateOf(member));
    setText(this.#wins, begun ? `${wins} ${wins === 1 ? "win" : "wins"}` : "");
    this.#wins.classList.toggle("none", wins === 0);
    this.item.dataset.state = stateOf(member);
    this.item.classList.toggle("winner", member.name === winner);
    this.#rename.hidden = !you.host;
    this.#rename.toggleAttribute("disabled", member.bot === true);
    this.#remove.hidden = !you.host;
    this.#remove.toggleAttribute("disabled", isMe);
    if (!you.host || phase !== this.#phase) this.#ask(false);
    this.#phase = phase;
  }
}

export class MemberList {
  #list = byId("party-members");
  /** @type {Map<string, Row>} */
  #rows = new Map();
  #moderation;

  /** @param {Moderation} moderation */
  constructor(moderation) {
    this.#moderation = moderation;
  }

  /**
   * @param {Lobby} lobby
   * @param {You} you
   */
  show(lobby, you) {
    const rows = standingsOf(lobby).map((member) => {
      const row = this.#rows.get(member.name) ?? new Row(member.name, this.#moderation);
      row.show(member, lobby, you);
      return /** @type {const} */ ([member.name, row]);
    });
    this.#rows = new Map(rows);
    const items = rows.map(([, row]) => row.item);
    // Moving an item would take the focus from its button.
    const { children, style, classList } = this.#list;
    if (items.length !== children.length || items.some((item, index) => item !== children[index])) {
      this.#list.replaceChildren(...items);
    }
    const columns = 1 + COLUMN_LENGTHS.findIndex((most) => items.length <= most);
    style.setProperty("--columns", String(columns));
    style.setProperty("--lines", String(Math.max(1, Math.ceil(items.length / columns))));
    classList.toggle("placed", lobby.places.length > 0);
  }
}

/** @param {Member} member */
function stateOf({ ready, playing, away }) {
  if (ready) return "Ready";
  if (playing) return "Playing";
  return away ? "Away" : "Not ready";
}

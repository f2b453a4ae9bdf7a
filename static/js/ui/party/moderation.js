// What the host can do about people and a round that drags on: lock, rename, let back in, stop.

import { byId, element, inputById, onClick, setText, styled } from "../dom.js";
import { isolated } from "./words.js";

/** @import { Party } from "../../session/party.js" */

export class Moderation {
  /** Whether the members are shown in place of a round's boards. */
  showsMembers = false;
  #send;
  #isLocked = false;
  #phase = "";
  /** Who is being renamed. */
  #renamed = "";
  /** Who was last removed from this page, and how many had been before. */
  #undo = { name: "", after: 0 };
  #removedCount = 0;
  /** @type {string[]} */
  #listed = [];
  #newName = inputById("party-new-name");
  #removed = byId("party-removed");

  /**
   * @param {(command: object | string) => void} send
   * @param {() => void} onChange Called when `showsMembers` has changed.
   */
  constructor(send, onChange) {
    this.#send = send;
    onClick("#party-lock", () => send({ settings: { locked: !this.#isLocked } }));
    onClick("#party-undo", () => send({ restore: this.#undo.name }));
    onClick("#party-stop", () => this.#askToStop(byId("party-stop-confirm").hidden === true));
    onClick("#party-stop-confirm", () => send("stop"));
    onClick("#party-manage", () => {
      this.showsMembers = !this.showsMembers;
      onChange();
    });
    onClick("#party-rename-cancel", () => this.askForName(""));
    byId("party-rename").addEventListener("submit", (event) => {
      event.preventDefault();
      send({ rename: { member: this.#renamed, name: this.#newName.value } });
    });
    this.#newName.addEventListener("keydown", ({ key }) => key === "Escape" && this.askForName(""));
    this.#removed.addEventListener("toggle", () => this.#askForRemoved());
  }

  /** @param {string} name */
  remove(name) {
    this.#undo = { name, after: this.#removedCount };
    this.#send({ remove: name });
  }

  /** @param {string} member Empty closes the form. */
  askForName(member) {
    this.#renamed = member;
    byId("party-rename").hidden = !member;
    setText("party-rename-label", member && `New name for ${isolated(member)}`);
    this.#newName.value = "";
    if (member) this.#newName.focus();
  }

  /** @param {Party} party */
  show({ lobby, you, ending, removed }) {
    const isHost = you.host && !ending;
    const { phase = "", members = [], removed: count = 0 } = (isHost && lobby) || {};
    byId("party-tools").hidden = !phase;
    if (phase !== this.#phase) {
      this.showsMembers = false;
      this.#askToStop(false);
    }
    this.#phase = phase;
    byId("party-stop").hidden = phase !== "playing";
    byId("party-manage").hidden = phase !== "playing";
    setText("party-manage", this.showsMembers ? "Show the boards" : "Rename or remove");
    this.#isLocked = lobby?.settings.locked ?? false;
    setText("party-lock", this.#isLocked ? "Unlock the party" : "Lock the party");
    if (!members.some(({ name }) => name === this.#renamed)) this.askForName("");

    const hasChanged = count !== this.#removedCount;
    if (hasChanged && count !== this.#undo.after + 1) this.#undo.name = "";
    this.#removedCount = count;
    byId("party-undo").hidden = !this.#undo.name || count === this.#undo.after;
    this.#removed.hidden = count === 0;
    setText("party-removed-count", `Removed players (${count})`);
    // Open, it would put the next name that is removed back on the projector.
    if (hasChanged && count !== this.#listed.length - 1) this.#removed.removeAttribute("open");
    if (count === 0) this.#removed.removeAttribute("open");
    if (this.#removed.matches("[open]")) this.#list(removed);
    if (hasChanged) this.#askForRemoved();
  }

  /** @param {boolean} asking A second press on the same spot takes the question back. */
  #askToStop(asking) {
    byId("party-stop-confirm").hidden = !asking;
    setText("party-stop", asking ? "No, play on" : "Stop the round");
  }

  #askForRemoved() {
    if (this.#removed.matches("[open]")) this.#send("list_removed");
    else this.#list([]);
  }

  /** @param {string[]} names */
  #list(names) {
    if (names === this.#listed) return;
    this.#listed = names;
    const items = names.map((name) => {
      const button = styled("button", "button quiet", "Let back in");
      button.ariaLabel = `Let ${name} back in`;
      button.addEventListener("click", () => this.#send({ restore: name }));
      return element("li", element("bdi", name), button);
    });
    byId("party-removed-list").replaceChildren(...items);
  }
}

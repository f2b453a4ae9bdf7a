// The start screen: from a choice to the parameters of a game.

import { formatResult, modeOf, PUBLIC_ROOM } from "../model/mode.js";
import { readCode } from "../model/party.js";
import { byId, inputById, onClick, setText } from "./dom.js";

/** @import { Settings } from "../saved/settings.js" */
/** @import { Store } from "../saved/store.js" */

/** The query of each solo game, by the id of its button. */
const SOLO = { classic: "", marathon: "rules=srs", sprint: "rules=srs&goal=40" };
const RULES = /** @type {const} */ (["classic", "srs"]);

export class Menu {
  #store;

  /**
   * @param {Store} store
   * @param {(changes: Partial<Settings>) => void} change
   * @param {(parameters: URLSearchParams) => void} onChoice
   * @param {() => void} onInvite
   */
  constructor(store, change, onChoice, onInvite) {
    this.#store = store;
    /** @param {Record<string, string>} opponent */
    const versus = (opponent) => {
      const parameters = new URLSearchParams(opponent);
      if (store.settings.versusRules === "srs") parameters.set("rules", "srs");
      onChoice(parameters);
    };

    for (const [id, query] of Object.entries(SOLO)) {
      onClick(`#${id}`, () => onChoice(new URLSearchParams(query)));
    }
    for (const rules of RULES) {
      const radio = inputById(`rules-${rules}`);
      radio.addEventListener("change", () => change({ versusRules: rules }));
      // Safari does not focus a radio button that is clicked.
      radio.addEventListener("click", () => radio.focus());
    }
    onClick("[data-bot]", ({ dataset }) => versus({ bot: dataset.bot ?? "" }));
    onClick("#invite", onInvite);
    onClick("#anyone", () => versus({ room: PUBLIC_ROOM }));
    byId("join").addEventListener("submit", (event) => {
      event.preventDefault();
      const field = inputById("join-code");
      const code = readCode(field.value);
      field.value = "";
      if (code) onChoice(new URLSearchParams({ party: code }));
      else field.focus();
    });
  }

  /** Starts the game that is marked Enter: a match, for a player who is choosing its rules. */
  confirm() {
    byId(document.activeElement?.matches(".switch input") ? "normal-bot" : "classic").click();
  }

  show() {
    inputById(`rules-${this.#store.settings.versusRules}`).checked = true;
    for (const [id, query] of Object.entries(SOLO)) {
      const { contest, modern } = modeOf(new URLSearchParams(query));
      const best = contest && this.#store.best(contest);
      const rules = modern ? "Modern rules" : "";
      setText(`${id}-best`, contest && best ? `Best ${formatResult(contest, best)}` : rules);
    }
  }
}

// The start screen: from a choice to the parameters of a game.

import { PUBLIC_ROOM } from "../model/mode.js";
import { readCode } from "../model/party.js";
import { byId, inputById, onClick } from "./dom.js";
import { SoloMenu } from "./solo-menu.js";
import { SpeedSlider } from "./speed-slider.js";

/** @import { Settings } from "../saved/settings.js" */
/** @import { Store } from "../saved/store.js" */

const RULES = /** @type {const} */ (["classic", "srs"]);

export class Menu {
  #store;
  #solo;

  /**
   * @param {Store} store
   * @param {(changes: Partial<Settings>) => void} change
   * @param {(parameters: URLSearchParams) => void} onChoice
   * @param {() => void} onInvite
   */
  constructor(store, change, onChoice, onInvite) {
    this.#store = store;
    this.#solo = new SoloMenu(store, onChoice);
    /** @param {Record<string, string>} opponent */
    const versus = (opponent) => {
      const parameters = new URLSearchParams(opponent);
      if (store.settings.versusRules === "srs") parameters.set("rules", "srs");
      onChoice(parameters);
    };

    for (const rules of RULES) {
      const radio = inputById(`rules-${rules}`);
      radio.addEventListener("change", () => change({ versusRules: rules }));
      // Safari does not focus a radio button that is clicked.
      radio.addEventListener("click", () => radio.focus());
    }
    const speed = new SpeedSlider(byId("bot-speed"));
    onClick("[data-bot]", ({ dataset }) =>
      versus({ bot: dataset.bot ?? "", ...(speed.pps && { pps: String(speed.pps) }) }),
    );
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
    if (document.activeElement?.matches(".switch input, .speed input")) byId("normal-bot").click();
    else this.#solo.confirm();
  }

  show() {
    inputById(`rules-${this.#store.settings.versusRules}`).checked = true;
    this.#solo.show();
  }
}

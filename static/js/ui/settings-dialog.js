// The dialog in which a player changes the settings. Each change applies at once.

import { DEFAULT_SETTINGS, LONGEST_MS } from "../saved/settings.js";
import { NameSetting } from "./account/name-setting.js";
import { listenToPlayerButtons, showPlayerButtons } from "./account/player-settings.js";
import { ButtonEditor } from "./button-editor.js";
import { openDialog } from "./dialogs.js";
import { inputById, onClick, setText } from "./dom.js";
import { FigureChoices } from "./figure-choices.js";
import { KeyEditor } from "./key-editor.js";

/** @import { PlayerName } from "../saved/player-name.js" */
/** @import { Settings } from "../saved/settings.js" */
/** @import { Store } from "../saved/store.js" */

const TIMES = /** @type {const} */ (["delay", "rate", "softDrop", "repeatCut", "dropGuard"]);
const SWITCHES = /** @type {const} */ (["muted", "colourBlind", "restartOnFault"]);

const TROUBLES = {
  newer:
    "A newer version of the game saved data here. To keep it, changes last for this visit only.",
  unavailable: "This browser is not saving data, so changes last for this visit only.",
};

export class SettingsDialog {
  #store;
  #name;
  #keys;
  #buttons;
  #figures;

  /**
   * @param {Store} store
   * @param {PlayerName} playerName
   * @param {(changes: Partial<Settings>) => void} change
   */
  constructor(store, playerName, change) {
    this.#store = store;
    this.#name = new NameSetting(playerName);
    listenToPlayerButtons(playerName);
    this.#keys = new KeyEditor(
      () => store.settings.keys,
      (keys) => change({ keys }),
    );
    this.#buttons = new ButtonEditor(
      () => store.settings.buttons,
      (buttons) => change({ buttons }),
    );
    this.#figures = new FigureChoices((figures) => change({ figures }));
    for (const name of TIMES) {
      const field = inputById(`set-${name}`);
      field.max = String(LONGEST_MS);
      field.addEventListener("change", () => {
        const ms = Math.max(0, Math.min(Math.round(field.valueAsNumber), LONGEST_MS));
        change(Number.isNaN(ms) ? {} : { [name]: ms });
      });
    }
    for (const name of SWITCHES) {
      const box = inputById(`set-${name}`);
      box.addEventListener("change", () => change({ [name]: box.checked }));
    }
    onClick(".open-settings", () => {
      setText("key-status", "");
      setText("player-news", "");
      this.#name.reset();
      openDialog("settings");
    });
    onClick("#reset-settings", () => {
      const { versusRules, name, nameAsked, claimDeclined } = store.settings;
      change({ ...DEFAULT_SETTINGS, versusRules, name, nameAsked, claimDeclined });
    });
  }

  show() {
    const { settings, trouble } = this.#store;
    for (const name of TIMES) inputById(`set-${name}`).value = String(settings[name]);
    for (const name of SWITCHES) inputById(`set-${name}`).checked = settings[name];
    setText("storage-trouble", trouble ? TROUBLES[trouble] : "");
    this.#name.show();
    showPlayerButtons();
    this.#keys.show();
    this.#buttons.show();
    this.#figures.show(settings.figures);
  }

  /**
   * @param {number} button Of a gamepad.
   * @returns {boolean} Whether the player was choosing one to bind.
   */
  takeButton(button) {
    return this.#buttons.take(button);
  }
}

// The host's controls: the settings, bots, and starting a round.

import { settingsFor } from "../../model/party.js";
import { byId, onClick } from "../dom.js";
import { SpeedSlider } from "../speed-slider.js";

/** @import { Lobby, PartySettings } from "../../model/party.js" */

export class Hosting {
  #form = byId("party-settings");
  #speed = new SpeedSlider(byId("party-bot-speed"));

  /** @param {(command: object | string) => void} send */
  constructor(send) {
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    for (const field of this.#fields()) {
      field.addEventListener("change", () => {
        const { name, value } = field;
        send({ settings: name === "rules" ? settingsFor(value) : { [name]: value } });
      });
    }
    this.#speed.input.addEventListener("change", () =>
      send({ settings: { pps: this.#speed.pps } }),
    );
    onClick("[data-add-bot]", ({ dataset }) => send({ add_bot: dataset.addBot }));
    onClick("#party-start", () => send("start"));
  }

  /**
   * @param {Lobby | null} lobby
   * @param {boolean} isHost
   */
  show(lobby, isHost) {
    const ready = lobby?.members.filter((member) => member.ready).length ?? 0;
    byId("party-hosting").hidden = !isHost;
    // With fewer, the button could only be refused.
    byId("party-start").hidden = !isHost || lobby?.phase !== "lobby" || ready < 2;
    byId("party-terms-setting").hidden = lobby?.settings.rules !== "srs";
    if (!this.#speed.input.matches(":focus")) this.#speed.pps = lobby?.settings.pps ?? null;
    for (const field of this.#fields().filter((field) => !field.matches("input:focus"))) {
      const value = String(lobby?.settings[/** @type {keyof PartySettings} */ (field.name)] ?? "");
      if (field.value !== value) field.value = value;
    }
  }

  #fields() {
    return /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([
      ...this.#form.querySelectorAll("[name]"),
    ]);
  }
}

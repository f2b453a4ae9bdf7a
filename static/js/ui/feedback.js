// Words and flashes over the board. They are drawn on top of play, which never waits for them.

import { byId, element } from "./dom.js";

/** @import { Cues } from "./cues.js" */

const WORDS_MS = 1400;
const FLASH_MS = 220;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Feedback {
  /** @type {Map<HTMLElement, number>} */
  #timers = new Map();

  /**
   * @param {Cues} cues
   * @param {number[]} cleared
   */
  show({ words, attack }, cleared) {
    if (words) this.#say(byId("callout"), words);
    if (attack) this.#say(byId("attack"), [attack]);
    if (!reducedMotion.matches) for (const y of cleared) flash(y);
  }

  clear() {
    for (const place of this.#timers.keys()) place.replaceChildren();
  }

  /**
   * @param {HTMLElement} place
   * @param {string[]} lines
   */
  #say(place, lines) {
    place.replaceChildren(...lines.map((line) => element("p", line)));
    clearTimeout(this.#timers.get(place));
    const timer = setTimeout(() => place.replaceChildren(), WORDS_MS);
    this.#timers.set(place, timer);
  }
}

/** @param {number} y */
function flash(y) {
  const row = element("div");
  row.className = "flash";
  row.style.setProperty("--y", String(y));
  byId("well").append(row);
  row.animate({ opacity: [0.7, 0] }, FLASH_MS).onfinish = () => row.remove();
}

// The list of mistakes. It grows as they are found, and a long one a page at a time.

import { formatTime } from "../../model/pace.js";
import { reasonOf, SLIP_NAMES } from "../../model/review/verdict.js";
import { byId, element, onClick, setText, styled } from "../dom.js";

/** @import { Slip } from "../../model/review/verdict.js" */

const PAGE = 50;

export class SlipList {
  #list = byId("slips");
  /** @type {Slip[]} */
  #slips = [];
  /** @type {Map<Slip, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #current;
  #limit = PAGE;
  #onChoose;

  /** @param {(piece: number) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    onClick("#more-slips", () => {
      const first = this.#limit;
      this.#limit += PAGE;
      this.#fill();
      this.#list.querySelectorAll("button")[first]?.focus();
    });
  }

  /**
   * @param {Slip[]} slips The same array for as long as it only grows.
   * @param {Slip | undefined} current
   */
  show(slips, current) {
    if (slips !== this.#slips) {
      this.#slips = slips;
      this.#limit = PAGE;
      this.#buttons.clear();
      this.#list.replaceChildren();
    }
    this.#fill();
    const button = current && this.#buttons.get(current);
    if (button === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = button;
    button?.setAttribute("aria-current", "true");
  }

  #fill() {
    for (const slip of this.#slips.slice(this.#buttons.size, this.#limit)) {
      const button = element(
        "button",
        styled("b", `sign ${slip.grade}`, SLIP_NAMES[slip.grade]?.one ?? ""),
        element("span", reasonOf(slip)),
        element("time", formatTime(slip.t, 1)),
      );
      button.addEventListener("click", () => this.#onChoose(slip.piece));
      this.#buttons.set(slip, button);
      this.#list.append(element("li", button));
    }
    const left = this.#slips.length - this.#buttons.size;
    byId("more-slips").hidden = left === 0;
    setText("more-slips", `Show more (${left.toLocaleString()} left)`);
  }
}

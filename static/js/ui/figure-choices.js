// The settings' boxes that choose the figures shown during play.

import { FIGURES } from "../model/figures.js";
import { byId, element, styled } from "./dom.js";

export class FigureChoices {
  /** @type {HTMLInputElement[]} */
  #boxes = [];

  /** @param {(names: string[]) => void} onChange */
  constructor(onChange) {
    const chosen = () => this.#boxes.filter((box) => box.checked).map((box) => box.value);
    for (const { name, label, title } of FIGURES) {
      const box = document.createElement("input");
      box.type = "checkbox";
      box.value = name;
      box.addEventListener("change", () => onChange(chosen()));
      this.#boxes.push(box);
      const words = element("span", `${label} `, element("small", title));
      byId("figure-choices").append(styled("label", "setting", words, box));
    }
  }

  /** @param {readonly string[]} names */
  show(names) {
    for (const box of this.#boxes) box.checked = names.includes(box.value);
  }
}

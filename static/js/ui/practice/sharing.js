// Opening a fumen and stepping through its pages, and copying a link or a fumen.

import { holdsFumen, readFumen } from "../../model/fumen/read.js";
import { writeFumen } from "../../model/fumen/write.js";
import { queryOf } from "../../model/position.js";
import { pagesOfSteps, stepOfPage } from "../../session/practice/pages.js";
import { copyLink } from "../copy.js";
import { byId, inputById, onClick, setText } from "../dom.js";
import { attempt, report } from "./report.js";

/** @import { Page } from "../../model/fumen/format.js" */
/** @import { Practice } from "../../session/practice/practice.js" */
/** @import { Step } from "../../session/practice/step.js" */

export class Sharing {
  #practice;
  /** @type {Page[]} */
  #pages = [];
  #index = 0;
  /** @type {Step | null} Turning pages leaves one step to undo, however many are turned. */
  #shown = null;

  /** @param {Practice} practice */
  constructor(practice) {
    this.#practice = practice;
    const [field, slider] = [inputById("fumen"), inputById("page")];
    byId("fumen-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.open(field.value);
    });
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (event.target instanceof HTMLInputElement && !holdsFumen(text)) return;
      event.preventDefault();
      this.open(text);
    });
    slider.addEventListener("input", () => this.#show(slider.valueAsNumber - 1));
    // Its arrow keys must not move the piece too.
    slider.addEventListener("keydown", (event) => {
      if (event.key.startsWith("Arrow") || event.key.startsWith("Page")) event.stopPropagation();
    });
    onClick("#page-back", () => this.turn(-1));
    onClick("#page-on", () => this.turn(1));
    onClick("#copy-position", () => this.#copyFumen([practice.step]));
    onClick("#copy-moves", () => this.#copyFumen(practice.steps));
    onClick("#copy-link", () => {
      copy(new URL(`?${queryOf(practice.step.position)}`, location.href).href, "Link");
    });
  }

  /** @param {string} text One that cannot be read leaves everything as it is. */
  open(text) {
    const isOpen = attempt("open this fumen", () => {
      this.#pages = readFumen(text);
      this.#shown = null;
      this.#show(0);
      inputById("fumen").value = "";
      byId("stage").focus();
      byId("pages").scrollIntoView({ block: "nearest" });
    });
    inputById("fumen").ariaInvalid = String(!isOpen);
  }

  /**
   * @param {1 | -1} by
   * @returns {boolean} Whether a fumen is open.
   */
  turn(by) {
    if (this.#pages.length === 0) return false;
    this.#show(Math.max(0, Math.min(this.#index + by, this.#pages.length - 1)));
    return true;
  }

  /** @param {number} index */
  #show(index) {
    const step = stepOfPage(this.#pages, index);
    this.#practice.add(step, this.#shown);
    this.#shown = step;
    this.#index = index;
    byId("pages").hidden = false;
    Object.assign(inputById("page"), { max: this.#pages.length, value: index + 1 });
    setText("page-number", `Page ${index + 1} of ${this.#pages.length}`);
    setText("comment", this.#pages[index]?.comment ?? "");
  }

  /** @param {Step[]} steps */
  #copyFumen(steps) {
    attempt("write a fumen", () => copy(writeFumen(pagesOfSteps(steps)), "Fumen"));
  }
}

/**
 * @param {string} text
 * @param {string} what
 */
function copy(text, what) {
  const field = inputById("copied");
  field.hidden = false;
  field.value = text;
  copyLink(field, what).then(report);
}

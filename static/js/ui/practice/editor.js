// The fields that set the queue, the held piece, the waiting rows and the gravity.

import { queryOf } from "../../model/position.js";
import { COLUMNS } from "../../model/state.js";
import { readPosition, stepAt, stepWithIncoming } from "../../session/practice/step.js";
import { byId, inputById, onClick } from "../dom.js";
import { attempt } from "./report.js";

/** @import { Position } from "../../model/position.js" */
/** @import { Practice } from "../../session/practice/practice.js" */

const FIELDS = /** @type {const} */ ({
  tiles: "the queue",
  hold: "the held piece",
  level: "the level",
});

export class Editor {
  #practice;

  /** @param {Practice} practice */
  constructor(practice) {
    this.#practice = practice;
    for (const [name, what] of Object.entries(FIELDS)) {
      const field = inputById(`set-${name}`);
      field.addEventListener("change", () => {
        field.ariaInvalid = String(!attempt(`set ${what}`, () => this.#set(name, field.value)));
      });
      field.addEventListener("focus", () => field.select());
      field.addEventListener("keydown", ({ key }) => key === "Enter" && byId("stage").focus());
    }
    for (let count = 1; count <= COLUMNS; count++) {
      for (const id of ["row-count", "hole"]) byId(id).append(new Option(String(count)));
    }
    onClick("#add-rows", () => attempt("add rows", () => this.#addRows()));
    onClick("#clear-rows", () => this.#edit({ incoming: [] }));
    onClick("#clear-board", () => this.#edit({ board: [] }));
    onClick("#shuffle", () => this.#set("tiles", ""));
    onClick("#gravity", () => this.#edit({ gravity: !practice.step.position.gravity }));
    onClick("#new", () => {
      const { gravity } = practice.step.position;
      practice.add(stepAt({ ...readPosition([]), gravity }, "opened"));
    });
  }

  show() {
    const { position } = this.#practice.step;
    for (const name of /** @type {(keyof typeof FIELDS)[]} */ (Object.keys(FIELDS))) {
      const field = inputById(`set-${name}`);
      field.value = String(position[name]);
      field.ariaInvalid = "false";
    }
    byId("gravity").ariaPressed = String(position.gravity);
  }

  /** @param {Partial<Position>} changes */
  #edit(changes) {
    this.#practice.add(stepAt({ ...this.#practice.step.position, ...changes }, "edited"));
  }

  /**
   * @param {string} name A parameter of the address.
   * @param {string} value Nothing gives its default.
   */
  #set(name, value) {
    const parameters = new URLSearchParams(queryOf(this.#practice.step.position));
    if (value.trim()) parameters.set(name, value);
    else parameters.delete(name);
    this.#edit(readPosition(parameters));
  }

  #addRows() {
    const [count = 1, column = 0] = ["row-count", "hole"].map((id) =>
      Number(/** @type {HTMLSelectElement} */ (byId(id)).value),
    );
    const hole = column ? column - 1 : Math.floor(Math.random() * COLUMNS);
    const row = `${"X".repeat(hole)}.`.padEnd(COLUMNS, "X");
    this.#practice.add(stepWithIncoming(this.#practice.step, Array(count).fill(row)));
  }
}

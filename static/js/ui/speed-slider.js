// A slider for the speed of the built-in bots. At its left end each level keeps its own.

const FASTEST = 5;

export class SpeedSlider {
  input = document.createElement("input");
  #shown = document.createElement("span");

  /** @param {HTMLElement} box An empty one, which it fills. */
  constructor(box) {
    Object.assign(this.input, { type: "range", min: 0, max: FASTEST, step: 0.1, value: 0 });
    this.input.setAttribute("aria-label", "Bot speed");
    this.input.addEventListener("input", () => this.#describe());
    box.append("Speed", this.input, this.#shown);
    this.#describe();
  }

  /** Pieces a second, or `null` for the level's own. */
  get pps() {
    return this.input.valueAsNumber || null;
  }

  /** @param {number | null} pps */
  set pps(pps) {
    this.input.valueAsNumber = pps ?? 0;
    this.#describe();
  }

  #describe() {
    const pps = this.pps?.toFixed(1);
    this.#shown.textContent = pps ? `${pps} PPS` : "By level";
    this.input.setAttribute("aria-valuetext", pps ? `${pps} pieces a second` : "By level");
  }
}

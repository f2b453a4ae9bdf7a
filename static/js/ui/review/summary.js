// The top of the review: the one sentence, where it leads, and each player's figures.

import { formatRatio } from "../../model/results.js";
import { reasonOf, SLIP_NAMES } from "../../model/review/verdict.js";
import { byId, element, setText, styled } from "../dom.js";

/** @import { Grade } from "../../model/review/verdict.js" */
/** @import { Findings } from "../../session/review/findings.js" */

/** @typedef {{ name: string, ms: number, findings: Findings | null }} Side */
/** @typedef {[name: string, label: string, (findings: Findings, ms: number) => string]} Figure */

const UNKNOWN = "–";

/** @type {Figure[]} */
const FIGURES = [
  ["accuracy", "Accuracy", ({ summary }) => summary?.accuracy?.toFixed(1) ?? UNKNOWN],
  ...Object.entries(SLIP_NAMES).map(([grade, { many }]) => countOf(grade, many)),
  ["speed", "Pieces/s", ({ locks }, ms) => formatRatio(1000 * locks.length, ms, 2)],
  ["attack", "Attack/min", ({ sent }, ms) => formatRatio(60_000 * sent, ms, 1)],
];

export class SummaryView {
  #rows = FIGURES.map(([name, label, format]) => {
    const heading = styled("th", name in SLIP_NAMES ? `sign ${name}` : "", label);
    heading.setAttribute("scope", "row");
    const cells = [element("td"), styled("td", "versus-only")];
    const row = element("tr", heading, ...cells);
    row.dataset.figure = name;
    byId("figures").append(row);
    return { cells, format };
  });

  /**
   * @param {[Side, ...Side[]]} sides The chosen game first.
   * @param {string | null} failure
   */
  show(sides, failure) {
    const [{ findings }] = sides;
    for (const [index, side] of sides.entries()) {
      setText(index ? "rival-heading" : "own-heading", side.name);
      for (const { cells, format } of this.#rows) {
        setText(cells[index] ?? "", side.findings ? format(side.findings, side.ms) : UNKNOWN);
      }
    }
    const isDone = findings?.isDone ?? false;
    setText("why", failure ? `Cannot review this game: ${failure}.` : sentenceFor(findings));
    byId("why").classList.toggle("failed", failure !== null);
    byId("summary").ariaBusy = String(!failure && !sides.every((side) => side.findings?.isDone));
    byId("try-again").hidden = !isDone || !findings?.summary?.worst.length;
    byId("decided").hidden = !isDone || (!findings?.summary?.decided && byId("try-again").hidden);
    const progress = /** @type {HTMLProgressElement} */ (byId("judged"));
    progress.hidden = isDone || failure !== null;
    progress.max = findings?.locks.length || 1;
    progress.value = findings?.judged ?? 0;
  }
}

/**
 * @param {string} grade
 * @param {string} label
 * @returns {Figure}
 */
function countOf(grade, label) {
  const key = /** @type {Grade} */ (grade);
  return [grade, label, ({ summary }) => summary?.grades[key].toLocaleString() ?? UNKNOWN];
}

/** @param {Findings | null} findings */
function sentenceFor(findings) {
  if (!findings?.isDone) return "The expert is going through this game…";
  if (findings.summary?.why) return findings.summary.why;
  if (findings.locks.length === 0) return "No piece was placed, so there is nothing to judge.";
  const [worst] = findings.worst;
  if (!worst) return "The expert found no mistake in this game.";
  return `The costliest move was piece ${worst.piece.toLocaleString()} (${reasonOf(worst)}).`;
}

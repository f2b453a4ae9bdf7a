// The figures that can be shown during play, and how each follows from the engine's tally.

import { formatRatio } from "./results.js";

/**
 * A modern game's totals as of its last lock.
 *
 * @typedef {object} Tally
 * @property {number} pieces
 * @property {number} presses Keys that were no repeats.
 * @property {number} finesse Faults.
 * @property {number} attack Rows sent.
 * @property {number} dug Garbage rows cleared.
 * @property {number} b2b
 * @property {number} combo
 */

/**
 * @typedef {object} Figure
 * @property {string} name In the saved settings.
 * @property {string} label
 * @property {string} title
 * @property {(tally: Tally, ms: number) => string} format
 */

/** @type {readonly Figure[]} */
export const FIGURES = [
  {
    name: "pps",
    label: "PPS",
    title: "Pieces a second",
    format: ({ pieces }, ms) => formatRatio(1000 * pieces, ms, 2),
  },
  {
    name: "kpp",
    label: "KPP",
    title: "Keys a piece",
    format: ({ presses, pieces }) => formatRatio(presses, pieces, 2),
  },
  {
    name: "faults",
    label: "Faults",
    title: "Finesse faults",
    format: ({ finesse }) => String(finesse),
  },
  {
    name: "apm",
    label: "APM",
    title: "Attack a minute",
    format: ({ attack }, ms) => formatRatio(60_000 * attack, ms, 1),
  },
  {
    name: "vs",
    label: "VS",
    title: "Attack and garbage cleared in 100 s",
    format: ({ attack, dug }, ms) => formatRatio(100_000 * (attack + dug), ms, 1),
  },
  { name: "b2b", label: "B2B", title: "Back-to-back", format: ({ b2b }) => String(b2b) },
  { name: "combo", label: "Combo", title: "Clears in a row", format: ({ combo }) => String(combo) },
];

// A sprint's splits, slowest pieces and finesse faults. Each leads to its moment.

import { formatTime } from "../../model/pace.js";
import { atEvenPace, costliest, splitsOf } from "../../model/review/sprint.js";
import { byId, element, setText, styled } from "../dom.js";

/** @import { Lock } from "../../model/review/verdict.js" */

/**
 * @typedef {object} Best
 * @property {number} ms
 * @property {{ name: string, locks: Lock[] }} [replay] Without it, the time is this browser's.
 */

/** @typedef {{ locks: Lock[], goal: number, best: Best | null }} Sprint */

const SLOWEST = 6;
const FAULTY = 6;

/**
 * @param {Sprint | null} sprint
 * @param {(piece: number) => void} onChoose
 */
export function showSprint(sprint, onChoose) {
  byId("sprint").hidden = !sprint;
  if (!sprint) return;
  const { locks, goal, best } = sprint;
  /** @type {(piece: number, ...words: (Node | string)[]) => HTMLElement} */
  const leadTo = (piece, ...words) => {
    const button = styled("button", "chip", ...words);
    button.addEventListener("click", () => onChoose(piece));
    return button;
  };
  const splits = splitsOf(locks, goal);
  const others = best?.replay
    ? splitsOf(best.replay.locks, goal).map(({ ms }) => ms)
    : best && atEvenPace(splits, goal, best.ms);
  const rows = splits.map(({ from, to, piece, ms }, index) => {
    const other = others?.[index];
    const against = other === undefined ? [] : [element("td", seconds(other)), gap(ms - other)];
    const heading = element("th", leadTo(piece, `${from}–${to}`));
    return element("tr", heading, element("td", seconds(ms)), ...against);
  });
  byId("splits").replaceChildren(...rows);
  byId("split-table").hidden = rows.length === 0;
  byId("split-table").classList.toggle("alone", !best);
  const ms = splits.at(-1)?.to === goal ? (locks.at(-1)?.t ?? 0) : Infinity;
  setText("compared", rows.length ? comparison(best, ms) : "It ended before its first split.");

  /** @type {(cost: "ms" | "faults", count: number, say: (n: number) => string) => Node[]} */
  const chips = (cost, count, say) =>
    costliest(locks, cost, count).map(({ piece, amount }) =>
      leadTo(piece, `Piece ${piece.toLocaleString()} `, element("b", say(amount))),
    );
  byId("slowest").replaceChildren(...chips("ms", SLOWEST, seconds));
  byId("faulty").replaceChildren(...chips("faults", FAULTY, (faults) => `+${faults}`));
  setText("faults", describeFaults(locks));
}

/**
 * @param {Best | null} best
 * @param {number} ms This game's, if it was finished.
 */
function comparison(best, ms) {
  if (!best) return "There is no best time to compare with yet.";
  const time = formatTime(best.ms, 3);
  if (!best.replay) return `Compared with this browser’s best time, ${time}, at an even pace.`;
  const which = best.ms <= ms ? "best" : "fastest other";
  return `Compared with the ${which} sprint of \u2068${best.replay.name}\u2069, ${time}.`;
}

/** @param {Lock[]} locks */
function describeFaults(locks) {
  const faulty = locks.filter(({ faults }) => faults > 0);
  if (faulty.length === 0) return "None: no piece took more presses than it needed.";
  const total = faulty.reduce((sum, { faults }) => sum + faults, 0);
  const presses = total === 1 ? "1 press" : `${total.toLocaleString()} presses`;
  const pieces = `${faulty.length.toLocaleString()} of ${locks.length.toLocaleString()} pieces`;
  return `${presses} too many, on ${pieces}.${faulty.length > FAULTY ? " The worst:" : ""}`;
}

/** @param {number} ms */
function seconds(ms) {
  return `${(ms / 1000).toFixed(2)} s`;
}

/** @param {number} ms */
function gap(ms) {
  const [kind, sign] = ms > 0 ? ["slower", "+"] : ["faster", "−"];
  return styled("td", kind, sign + seconds(Math.abs(ms)));
}

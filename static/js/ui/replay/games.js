// The names above the boards, which in a match are lists to choose from.

import { describeIgnored } from "../../model/ignored-words.js";
import { byId, setText } from "../dom.js";
import { select } from "./controls.js";

/** @import { RecordedGame } from "../../model/replay-file.js" */
/** @import { Viewing } from "../../session/replay/viewing.js" */

const LONGEST_NAME = 60;

const chosen = /** @type {HTMLSelectElement} */ (byId("chosen"));
const rival = /** @type {HTMLSelectElement} */ (byId("rival"));

/**
 * @param {(index: number) => void} onChoose
 * @param {(index: number) => void} onChooseRival
 */
export function listenToGames(onChoose, onChooseRival) {
  chosen.addEventListener("change", () => onChoose(Number(chosen.value)));
  rival.addEventListener("change", () => onChooseRival(Number(rival.value)));
}

/** @param {RecordedGame[]} games */
export function listGames(games) {
  const names = games.map(nameOf);
  for (const list of [chosen, rival]) {
    list.replaceChildren(...names.map((name, index) => new Option(name, String(index))));
    delete list.dataset.shown;
  }
  setText("name", names[0] ?? "");
}

/** @param {Viewing} viewing */
export function showGames(viewing) {
  const { recording, moment } = viewing.playback;
  select(chosen, String(viewing.chosen));
  select(rival, String(viewing.rival?.index));
  const other = viewing.rival?.recording.mismatch;
  setText("mismatch", recording.mismatch ?? (other ? `The opponent’s game: ${other}` : ""));
  setText("unknown-words", describeIgnored(viewing.games[viewing.chosen]?.ignored));
  setText("setup", recording.setup.slice(0, 2000));
  const link = recording.linkAt(moment);
  if (link) byId("from-here").setAttribute("href", link);
  else byId("from-here").removeAttribute("href");
}

/**
 * @param {RecordedGame} game
 * @param {number} index
 */
function nameOf({ name, id }, index) {
  return (name?.trim() || `Game ${id?.trim() || index + 1}`).slice(0, LONGEST_NAME);
}

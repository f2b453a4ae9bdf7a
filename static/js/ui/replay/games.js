// The names above the boards, which in a match are lists to choose from.

import { describeIgnored } from "../../model/ignored-words.js";
import { ordinal } from "../../model/party.js";
import { titleOfGame, titleOfMatch } from "../../model/results.js";
import { byId, element, setText } from "../dom.js";
import { labelText, playerLabel, showLabel } from "../player-label.js";
import { select } from "./controls.js";

/** @import { RecordedGame } from "../../model/replay-file.js" */
/** @import { Result } from "../../model/results.js" */
/** @import { Viewing } from "../../session/replay/viewing.js" */

const LONGEST_NAME = 60;
/** The lists have the other places. */
const PODIUM = 3;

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

/**
 * @param {RecordedGame[]} games
 * @param {Result[]} [results] Theirs, by place. A file holds no places, and does not say who has a profile.
 */
export function listGames(games, results = []) {
  const options = games.map((game, index) => {
    const result = results.find(({ id }) => id === game.id);
    const place = result?.place ?? 0;
    const named = { name: nameOf(games, index), guest: game.guest, owned: result?.owned ?? false };
    return { index, place, named, text: (place ? `${ordinal(place)} ` : "") + labelText(named) };
  });
  options.sort((one, other) => one.place - other.place);
  for (const list of [chosen, rival]) {
    list.replaceChildren(...options.map(({ text, index }) => new Option(text, String(index))));
    delete list.dataset.shown;
  }
  showLabel(byId("name"), options[0]?.named ?? { name: null });
  const podium = options.filter(({ place }) => place > 0 && place <= PODIUM);
  const [first] = results;
  byId("places").replaceChildren(
    ...(first ? [element("b", first.match ? titleOfMatch(first) : titleOfGame(first))] : []),
    ...podium.flatMap(({ place, named }) => [` · ${ordinal(place)} `, ...playerLabel(named)]),
  );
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
 * @param {RecordedGame[]} games
 * @param {number} index
 */
export function nameOf(games, index) {
  const { name, id } = games[index] ?? {};
  return (name?.trim() || `Game ${id?.trim() || index + 1}`).slice(0, LONGEST_NAME);
}

// The scores page: which board and whose games it shows, and its address for that choice.

import { CONTESTS } from "../model/generated/contests.js";
import { contestNamed } from "../model/mode.js";
import { faultOf } from "../model/name.js";
import { LADDERS } from "../model/ratings.js";
import { fetchScores, withQuery } from "../net/api.js";
import { sendOwedNames } from "../net/naming.js";
import { PlayerName } from "../saved/player-name.js";
import { Store } from "../saved/store.js";
import { byId, element, inputById, onClick, setText } from "../ui/dom.js";
import { downloadWithKey } from "../ui/download.js";
import { Ladder } from "../ui/ladder.js";
import { listenToNameLinks } from "../ui/name-link.js";
import { RecentGames } from "../ui/recent-games.js";
import { boardRow } from "../ui/result-rows.js";
import { ResultTable } from "../ui/result-table.js";
import { admit } from "./admit.js";

admit();
const ladders = LADDERS.map(({ mode, title }) => ({ name: mode, title: `${title} ratings` }));
byId("modes").replaceChildren(...[...CONTESTS, ...ladders].map(tab));

const store = new Store(() => localStorage);
const radios = [...byId("choice").querySelectorAll("input")];
const filter = inputById("filter-name");
const board = new ResultTable("board");
const ladder = new Ladder();
const recent = new RecentGames();
let filteredName = "";

/**
 * @param {{ name: string, title: string }} contest
 * @param {number} index
 */
function tab({ name, title }, index) {
  const radio = { type: "radio", name: "mode", value: name, checked: index === 0 };
  return element("label", Object.assign(element("input"), radio), ` ${title}`);
}

function chosenBoard() {
  /** @param {string} name */
  const read = (name) => radios.find((radio) => radio.name === name && radio.checked)?.value ?? "";
  return { mode: read("mode"), by: read("by"), since: read("since") };
}

function showBoard() {
  const choice = chosenBoard();
  if (ladder.show(choice)) return;
  setText("board-figure", contestNamed(choice.mode)?.figure === "time" ? "Time" : "Score");
  board.load(fetchScores(choice), {
    rowsOf: ({ scores }) => scores.map((result, index) => boardRow(result, index + 1)),
    ifEmpty: explainEmpty(choice),
  });
}

/** @param {{ by: string, since: string }} choice */
function explainEmpty({ by, since }) {
  if (since) return `No ranked games in the last ${since}.`;
  return by === "scripts"
    ? "No script is on this board yet. One that connects with a name and record=on will be."
    : "Nobody is on this board yet. Play a game and give your name.";
}

function showRecent() {
  filteredName = filter.value.trim();
  recent.show(filteredName);
  linkDownload();
}

/** The link follows the field, whether or not Filter has been pressed. */
function linkDownload() {
  const query = { name: filter.value.trim(), bom: "on" };
  byId("csv").setAttribute("href", withQuery("api/games.csv", query));
}

function rememberInAddress() {
  const query = { ...chosenBoard(), name: filteredName };
  history.replaceState(null, "", withQuery(location.pathname, query));
}

function applyFilter() {
  showRecent();
  rememberInAddress();
}

byId("choice").addEventListener("change", () => {
  showBoard();
  rememberInAddress();
});
byId("filter").addEventListener("submit", applyFilter);
filter.addEventListener("input", () => filter.value === "" && applyFilter());
filter.addEventListener("input", linkDownload);
byId("csv").addEventListener("click", (event) => {
  if (filter.value.trim() !== filteredName) applyFilter();
  if (faultOf(filteredName)) event.preventDefault();
});
downloadWithKey(byId("csv"));
listenToNameLinks((name) => {
  filter.value = name;
  applyFilter();
  byId("recent-title").focus();
});
onClick("#board-retry", showBoard);

const parameters = new URLSearchParams(location.search);
for (const radio of radios) {
  if (parameters.get(radio.name)?.trim().toLowerCase() === radio.value) radio.checked = true;
}
filter.value = parameters.get("name") ?? "";
// A name that was typed on the end card, just before its link to this page, may still be on its way.
sendOwedNames(new PlayerName(store, "")).then(() => {
  showBoard();
  showRecent();
});

// The replay page: which file is open, in which view, and the frames that play it.

import { setColourBlind } from "../draw/palette.js";
import { waitForReplayEngine } from "../model/engine.js";
import { BadReplay, readReplay } from "../model/replay-file.js";
import { fetchResult } from "../net/api.js";
import { gamesWith } from "../net/matches.js";
import { fetchReplay, Unavailable } from "../net/replay.js";
import { Store } from "../saved/store.js";
import { bookmarkOf, returnTo } from "../session/replay/bookmark.js";
import { Viewing } from "../session/replay/viewing.js";
import { byId, inputById, onClick, setText } from "../ui/dom.js";
import { Boards } from "../ui/replay/boards.js";
import { listenToControls, showControls } from "../ui/replay/controls.js";
import { listenForFiles, offerDownload } from "../ui/replay/files.js";
import { listenToGames, listGames, showGames } from "../ui/replay/games.js";
import { Inputs } from "../ui/replay/inputs.js";
import { admit } from "./admit.js";
import { copyMoment, goToLinkedMoment, linked, showInAddress } from "./replay/address.js";
import { ReviewPart } from "./replay/review.js";

/** @import { Bookmark } from "../session/replay/bookmark.js" */
/** @import { Playback } from "../session/replay/playback.js" */

/** A hidden tab gets no frames, and the replay should not run on in it. */
const LONGEST_FRAME_MS = 250;
/** How long a server keeps a stopped game for its player. */
const RESUMABLE_MS = 24 * 3600 * 1000;

const store = new Store(() => localStorage);
const boards = new Boards();
const review = new ReviewPart(store, act, redraw);
const inputs = new Inputs((count) =>
  act(({ playback }) => playback.stopAt(playback.recording.afterInput(count))),
);
/** @type {Viewing | null} */
let viewing = null;
/** Counts the files asked for, so that a slow one cannot replace a later one. */
let requests = 0;
let frame = 0;
let showsInputs = false;

/**
 * @param {(viewing: Viewing) => void} action
 * @param {number} [now]
 * @returns {boolean} Whether a file is open.
 */
function act(action, now = performance.now()) {
  if (!viewing) return false;
  action(viewing);
  if (showsInputs) inputs.show(viewing.playback);
  boards.show(viewing, showsInputs ? null : review.show(viewing));
  showGames(viewing);
  showControls(viewing.playback);
  cancelAnimationFrame(frame);
  if (!viewing.playback.playing) return true;
  frame = requestAnimationFrame((then) => {
    const elapsed = Math.max(0, Math.min(then - now, LONGEST_FRAME_MS));
    act(({ playback }) => playback.play(elapsed), then);
  });
  return true;
}

/** During play, the next frame does so. */
function redraw() {
  if (!viewing?.playback.playing) act(() => {});
}

/** @param {boolean} wantsInputs Otherwise the review. */
function showView(wantsInputs) {
  showsInputs = wantsInputs;
  if (showsInputs) review.rest();
  document.body.classList.toggle("inputs", showsInputs);
  inputById("debugging").checked = showsInputs;
  byId("show-review").ariaPressed = String(!showsInputs);
  byId("show-inputs").ariaPressed = String(showsInputs);
}

/** @param {boolean} wantsInputs */
function switchView(wantsInputs) {
  if (wantsInputs === showsInputs) return;
  showView(wantsInputs);
  showInAddress(viewing, showsInputs);
}

/** @param {Playback} playback */
function goToIgnored(playback) {
  playback.nextIgnored();
  if (playback.recording.ignored.length > 0) switchView(true);
}

/** @param {(playback: Playback) => void} action */
function inReview(action) {
  return (/** @type {Playback} */ playback) => showsInputs || action(playback);
}

/**
 * A file that cannot be played leaves the open one as it is.
 *
 * @param {File | string} source A file from disk, or a game's id.
 * @param {Bookmark | null} [bookmark]
 */
async function open(source, bookmark) {
  const request = ++requests;
  const id = typeof source === "string" ? source : null;
  const what = source instanceof File ? source.name : "this game";
  report(`Opening ${what}…`);
  try {
    const loading = source instanceof File ? source : fetchReplay(source);
    const [file, engine] = await Promise.all([loading, waitForReplayEngine()]);
    if (!engine) throw new Unavailable("the page’s engine did not load");
    const games = await readReplay(file, engine);
    if (request !== requests) return;
    const opened = new Viewing(games, id);
    const fault = id && !bookmark ? goToLinkedMoment(opened) : "";
    if (bookmark) returnTo(opened, bookmark);
    review.reset();
    review.leadsOn = id !== null && !bookmark && linked("view") === "review";
    viewing?.close();
    viewing = opened;
    listGames(games);
    offerDownload(file, id ? `tetris-${id}.json` : what);
    if (!id) showInAddress(opened, showsInputs);
    // Back could not open a file from disk again, so this tab stays on it.
    for (const link of ["from-here", "try-again"]) {
      byId(link).setAttribute("target", id ? "_self" : "_blank");
    }
    byId("copy-moment").hidden = !id;
    for (const part of ["viewer", "views"]) byId(part).hidden = false;
    report(fault);
    act(() => byId("play").focus({ preventScroll: true }));
    if (id) showRecord(opened, id);
  } catch (error) {
    if (request !== requests) return;
    report(`Cannot play ${what}: ${error instanceof BadReplay ? error.message : error}.`, error);
  }
}

/**
 * @param {Viewing} opened
 * @param {string} id
 */
async function showRecord(opened, id) {
  const { value: result } = await fetchResult(id);
  if (!result) return;
  const results = await gamesWith(result);
  if (viewing !== opened) return;
  listGames(opened.games, results);
  opened.mayGoOn &&= Date.now() - Date.parse(result.ended) < RESUMABLE_MS;
  redraw();
}

/**
 * @param {string} text
 * @param {unknown} [error]
 */
function report(text, error) {
  setText("status", text);
  byId("status").classList.toggle("failed", error !== undefined);
  byId("retry").hidden = !(error instanceof Unavailable);
  byId("invitation").hidden = viewing !== null || (text !== "" && error === undefined);
}

/** @param {(viewing: Viewing) => void} choice The address follows it, if the server has the file. */
function choose(choice) {
  act(choice);
  showInAddress(viewing, showsInputs);
}

setColourBlind(store.settings.colourBlind);
showView(linked("view") === "inputs");
listenToControls((action) => act(({ playback }) => action(playback)), {
  V: () => switchView(!showsInputs),
  N: goToIgnored,
  M: inReview((playback) => review.goToMistake(playback, 1)),
  "Shift+M": inReview((playback) => review.goToMistake(playback, -1)),
  E: inReview(() => review.turnLine(1)),
  "Shift+E": inReview(() => review.turnLine(-1)),
});
onClick("#views button", ({ id }) => act(() => switchView(id === "show-inputs")));
onClick("#copy-moment", () => viewing && copyMoment(viewing, showsInputs));
listenToGames(
  (index) => choose((viewing) => viewing.choose(index)),
  (index) => choose((viewing) => viewing.chooseRival(index)),
);
listenForFiles(open);
byId("debugging").addEventListener("change", redraw);
byId("retry").addEventListener("click", () => location.reload());
onClick("#from-here, #try-again, nav a", () =>
  act((viewing) => history.replaceState(bookmarkOf(viewing), "")),
);

if (linked("game")) open(linked("game"), history.state);
else report("");
// A file from disk needs no server.
if (linked("game")) admit();

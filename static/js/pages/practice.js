// The practice page. All but the expert is loaded before it starts, and from then on it needs no server.

import { setColourBlind } from "../draw/palette.js";
import { holdsFumen } from "../model/fumen/read.js";
import loadEngine from "../model/generated/practice.js";
import { queryOf } from "../model/position.js";
import { holdsPuzzles } from "../model/review/puzzles.js";
import { NO_GAME } from "../model/state.js";
import { Store } from "../saved/store.js";
import { Practice } from "../session/practice/practice.js";
import { readPosition, stepAt } from "../session/practice/step.js";
import { ButtonEditor } from "../ui/button-editor.js";
import { cuesOf } from "../ui/cues.js";
import { openDialog } from "../ui/dialogs.js";
import { byId, onClick } from "../ui/dom.js";
import { Feedback } from "../ui/feedback.js";
import { KeyEditor } from "../ui/key-editor.js";
import { fillKeyLists, learnLayout } from "../ui/key-list.js";
import { Editor } from "../ui/practice/editor.js";
import { Painter } from "../ui/practice/painter.js";
import { attempt, report } from "../ui/practice/report.js";
import { Sharing } from "../ui/practice/sharing.js";
import { View } from "../ui/practice/view.js";
import { Sound } from "../ui/sound.js";
import { showInAddress } from "./practice/address.js";
import { drillingCoach, hintingCoach, readDrill } from "./practice/coach.js";
import { listenToDevices } from "./practice/devices.js";

/** @import { Command } from "../input/controls.js" */
/** @import { PuzzleSet } from "../model/review/puzzles.js" */
/** @import { GameState, Message } from "../model/state.js" */
/** @import { Settings } from "../saved/settings.js" */

await loadEngine().catch((error) => {
  report("Part of this page did not load. Check that you are online, and reload it.", true);
  throw error;
});

const linked = location.search + location.hash;
let shown = stepAt(readPosition([]), "opened");
let mistakes = /** @type {PuzzleSet | null} */ (null);
const isLinkRead =
  !holdsFumen(linked) &&
  attempt("open this link", () => {
    if (holdsPuzzles(location.hash)) mistakes = readDrill(location.hash);
    else shown = stepAt(readPosition(new URLSearchParams(location.search)), "opened");
  });

const store = new Store(() => localStorage);
const practice = new Practice(shown, () => store.settings, update);
const view = new View();
const editor = new Editor(practice);
const painter = new Painter(practice);
const sharing = mistakes ? null : new Sharing(practice);
const coach = mistakes ? drillingCoach(mistakes, practice, redraw) : hintingCoach(practice, redraw);
const feedback = new Feedback();
const sound = new Sound(() => store.settings.muted);
const keys = new KeyEditor(
  () => store.settings.keys,
  (keys) => change({ keys }),
);
const buttons = new ButtonEditor(
  () => store.settings.buttons,
  (buttons) => change({ buttons }),
);
const endStrokes = listenToDevices(practice, store, {
  obey,
  turnPage: (by) => sharing?.turn(by) ?? false,
  takeButton: (button) => buttons.take(button),
});

/**
 * @param {Readonly<GameState>} before
 * @param {Message} message
 */
function update(before, message) {
  const cues = cuesOf({ game: before, other: NO_GAME }, message);
  if (cues.sound) sound.play(cues.sound);
  feedback.show(cues, message.cleared ?? []);
  if (message.next) endStrokes();
  coach.notice?.(before, message);
  redraw();
  if (practice.step === shown) return;
  shown = practice.step;
  if (!message.board) feedback.clear();
  report("");
  editor.show();
  keepAddress();
}

function redraw() {
  view.show(practice, coach.show());
}

function keepAddress() {
  if (!mistakes) showInAddress(`?${queryOf(shown.position)}`);
}

/** @param {Command} command */
function obey(command) {
  if (coach.obey(command)) return;
  if (command === "undo") practice.undo();
  else if (command === "redo") practice.redo();
  else if (command === "restart") practice.restart();
  else if (command === "pause") practice.stop();
  else if (command === "mute") change({ muted: !store.settings.muted });
  else if (command === "back") painter.choose(null);
  else if (command === "help") showKeys();
}

function showKeys() {
  if (!mistakes) practice.stop();
  openDialog("bindings");
}

/** @param {Partial<Settings>} changes */
function change(changes) {
  store.change(changes);
  showSaved();
}

function showSaved() {
  setColourBlind(store.settings.colourBlind);
  fillKeyLists(store.settings.keys);
  for (const part of [keys, buttons, painter]) part.show();
  redraw();
}

onClick("#edit", (button) => {
  button.ariaExpanded = String(document.body.classList.toggle("editing"));
  painter.choose(null);
});
// A link that differs only in its fragment loads no page.
addEventListener(
  "hashchange",
  () => (mistakes || holdsPuzzles(location.hash)) && location.reload(),
);
addEventListener("storage", () => {
  store.refresh();
  showSaved();
});
document.addEventListener("visibilitychange", () => {
  sound.setNeeded(!document.hidden);
  if (document.hidden && shown.position.gravity) practice.stop();
});

sound.setNeeded(true);
coach.start?.();
showSaved();
editor.show();
learnLayout().then(showSaved);
byId("stage").hidden = false;
// A link that cannot be read stays in the address, where it can be mended.
if (isLinkRead) keepAddress();
else if (holdsFumen(linked)) sharing?.open(linked);

// The game page: connects the input to a session, and the session to what is shown and heard.

import { setColourBlind } from "../draw/palette.js";
import { Controls } from "../input/controls.js";
import { listenToGamepads } from "../input/gamepad.js";
import { listenToKeyboard } from "../input/keyboard.js";
import { listenToGestures, listenToPad } from "../input/touch.js";
import { resultOf } from "../model/mode.js";
import { gameParameters, pageAddress } from "../net/address.js";
import { Store } from "../saved/store.js";
import { Session } from "../session/session.js";
import { cuesOf } from "../ui/cues.js";
import { byId, onClick } from "../ui/dom.js";
import { Feedback } from "../ui/feedback.js";
import { fillKeyLists, learnLayout } from "../ui/key-list.js";
import { Menu } from "../ui/menu.js";
import { showResult } from "../ui/result.js";
import { Screens } from "../ui/screens.js";
import { SettingsDialog } from "../ui/settings-dialog.js";
import { Sound } from "../ui/sound.js";
import { Stage } from "../ui/stage.js";

/** @import { Command } from "../input/controls.js" */
/** @import { Settings } from "../saved/settings.js" */
/** @import { Snapshot } from "../session/session.js" */
/** @import { Message } from "../model/state.js" */

const page = new URL(location.href);
const store = new Store(() => localStorage);
const session = new Session(page, update);
const controls = new Controls({
  timing: () => store.settings,
  onMove: (move) => session.play(move),
  onCommand: obey,
});
listenToKeyboard(controls, () => store.settings.keys);
listenToPad(controls, byId("pad"));
listenToGestures(controls, byId("board"), () => session.snapshot.game.live?.drop ?? 0);
listenToGamepads(controls);

const stage = new Stage();
const screens = new Screens();
const feedback = new Feedback();
const sound = new Sound(() => store.settings.muted);
const menu = new Menu(store, change, choose);
const settingsDialog = new SettingsDialog(store, change);
let shown = session.snapshot;

/**
 * @param {Snapshot} snapshot
 * @param {Message} message
 */
function update(snapshot, message) {
  const before = shown;
  shown = snapshot;
  const { phase, game } = snapshot;
  // A direction held through the countdown stays held, so that it is charged for the first piece.
  if (before.game.live && phase !== before.phase) controls.releaseAll();
  if (message.live) controls.observe(game, message.next !== undefined);

  const cues = cuesOf(before, message);
  if (cues.sound) sound.play(cues.sound);
  if (phase !== "playing") feedback.clear();
  feedback.show(cues, message.cleared ?? []);
  if (message.event) finish(snapshot);
  stage.show(snapshot);
  screens.show(snapshot);
  // A game that starts in a background tab gets no `visibilitychange`.
  pauseIfHidden();
}

/** @param {Snapshot} snapshot */
function finish(snapshot) {
  const { contest } = snapshot.mode;
  const result = contest && resultOf(contest, snapshot.game);
  const isNew = contest !== null && result !== null && store.record(contest, result);
  showResult(snapshot, { best: contest && store.best(contest), isNew });
  showSaved();
}

/** @param {Command} command */
function obey(command) {
  const { phase, mode } = session.snapshot;
  const inGame = phase === "playing" || phase === "paused";
  if (command === "confirm") session.confirm();
  else if (command === "back" && !inGame) leave();
  else if (command === "back" || command === "pause") session.togglePause();
  else if (command === "mute") change({ muted: !store.settings.muted });
  else if (command === "debug") stage.toggleDebug();
  else if (phase !== "start" && !mode.opponent) session.start(mode.parameters);
  stage.show(session.snapshot);
}

/** @param {URLSearchParams} parameters */
function choose(parameters) {
  // The address bar is then an invitation too, and a reload keeps the room.
  if (parameters.has("room")) history.replaceState(null, "", pageAddress(page, parameters));
  session.start(parameters);
}

function leave() {
  history.replaceState(null, "", pageAddress(page));
  session.leave();
}

/** @param {Partial<Settings>} changes */
function change(changes) {
  store.change(changes);
  showSaved();
}

function showSaved() {
  const { keys, colourBlind, muted } = store.settings;
  setColourBlind(colourBlind);
  fillKeyLists(keys);
  byId("mute").textContent = muted ? "Unmute" : "Mute";
  menu.show();
  settingsDialog.show();
  stage.show(session.snapshot);
}

function pauseIfHidden() {
  if (!document.hidden) return;
  controls.releaseAll();
  session.setPaused(true);
}

addEventListener("blur", () => controls.releaseAll());
addEventListener("gamepadconnected", () => sound.wake());
addEventListener("storage", () => {
  store.refresh();
  showSaved();
});
document.addEventListener("visibilitychange", pauseIfHidden);
onClick("#pause", () => obey("pause"));
onClick("#mute", () => obey("mute"));
onClick("#restart", () => obey("restart"));
onClick(".confirm", () => obey("confirm"));
onClick(".leave", leave);

showSaved();
learnLayout().then(showSaved);
if (gameParameters(page).toString()) session.start(gameParameters(page));
else screens.show(session.snapshot);

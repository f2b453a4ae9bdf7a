// The game page: connects the input to a session, and the session to what is shown and heard.

import { setColourBlind } from "../draw/palette.js";
import { Controls } from "../input/controls.js";
import { listenToGamepads } from "../input/gamepad.js";
import { listenToKeyboard } from "../input/keyboard.js";
import { listenToStrokes } from "../input/strokes.js";
import { listenToPad } from "../input/touch.js";
import { isTooLong, pageAddress, withPageParameters } from "../net/address.js";
import { readLink } from "../net/link.js";
import { Bests } from "../saved/bests.js";
import { Store } from "../saved/store.js";
import { Session } from "../session/session.js";
import { clickWithSecondFinger, guardDoubleClicks } from "../ui/clicks.js";
import { cuesOf } from "../ui/cues.js";
import { listenToCloseButtons, openDialog, shownDialog } from "../ui/dialogs.js";
import { byId, onClick } from "../ui/dom.js";
import { Feedback } from "../ui/feedback.js";
import { isCardShown, steer } from "../ui/focus.js";
import { hideGestureHint, showGestureHint } from "../ui/gesture-hint.js";
import { fillKeyLists, learnLayout } from "../ui/key-list.js";
import { LeaveButton } from "../ui/leave-button.js";
import { explainTooLong, explainUnknown } from "../ui/link-dialog.js";
import { Menu } from "../ui/menu.js";
import { showLink } from "../ui/notice.js";
import { PageHistory } from "../ui/page-history.js";
import { showResult } from "../ui/result.js";
import { Screens } from "../ui/screens.js";
import { SettingsDialog } from "../ui/settings-dialog.js";
import { Sound } from "../ui/sound.js";
import { Stage } from "../ui/stage.js";

/** @import { Command } from "../input/controls.js" */
/** @import { Settings } from "../saved/settings.js" */
/** @import { Snapshot } from "../session/snapshot.js" */
/** @import { Message } from "../model/state.js" */

const page = new URL(location.href);
const link = readLink(page);
const store = new Store(() => localStorage);
const bests = new Bests(store);
const session = new Session(page, () => store.settings, update);
const controls = new Controls(session.driver, obey);
listenToKeyboard(controls, () => store.settings.keys);
listenToPad(controls, byId("pad"));
const endStrokes = listenToStrokes(
  controls,
  { stage: byId("stage"), board: byId("board") },
  () => session.snapshot.game.live?.drop ?? 0,
);
listenToGamepads(controls, () => store.settings.buttons, {
  areShown: isCardShown,
  onButton: (button) => settingsDialog.takeButton(button) || steer(button, obey),
});

const stage = new Stage();
const screens = new Screens();
const feedback = new Feedback();
const sound = new Sound(() => store.settings.muted);
const menu = new Menu(store, change, choose);
const settingsDialog = new SettingsDialog(store, change);
const leaveButton = new LeaveButton(leave);
const pageHistory = new PageHistory(goBack);
let shown = session.snapshot;

/**
 * @param {Snapshot} snapshot
 * @param {Message} message
 */
function update(snapshot, message) {
  const before = shown;
  shown = snapshot;
  const { phase } = snapshot;
  if (message.next !== undefined) endStrokes();
  if (phase !== before.phase || snapshot.mode !== before.mode) enterPhase(snapshot, before);
  if (snapshot.link !== before.link) bests.keep(snapshot);

  const cues = cuesOf(before, message);
  if (cues.sound) sound.play(cues.sound);
  if (phase !== "playing") feedback.clear();
  feedback.show(cues, message.cleared ?? []);
  if (message.event) showResult(snapshot, bests.keep(snapshot));
  stage.show(snapshot);
  screens.show(snapshot);
  showLink(snapshot);
  // A game that starts in a background tab gets no `visibilitychange`.
  if (phase === "playing" && before.phase !== "playing") pauseIfHidden();
}

/**
 * @param {Snapshot} snapshot
 * @param {Snapshot} before
 */
function enterPhase({ phase }, before) {
  bests.keep(before);
  endStrokes();
  leaveButton.reset();
  pageHistory.catchBack(phase !== "start");
  if (phase === "start") showSaved();
  if (phase !== "playing") hideGestureHint();
  else if (!store.settings.gesturesShown && showGestureHint()) change({ gesturesShown: true });
}

/** @param {Command} command */
function obey(command) {
  const { phase, mode } = session.snapshot;
  if (command === "confirm") confirm();
  else if (command === "back" && phase !== "paused") goBack();
  else if (command === "back" || command === "pause") session.togglePause();
  else if (command === "mute") change({ muted: !store.settings.muted });
  else if (command === "debug") stage.toggleDebug();
  else if (command === "help") toggleHelp();
  else if (phase !== "start" && !mode.opponent) session.start(mode.parameters);
  stage.show(session.snapshot);
}

function confirm() {
  const { phase, failure } = session.snapshot;
  if (phase === "start") menu.confirm();
  else if (failure?.kind === "refused") leave();
  else session.confirm();
}

/** One step towards the menu. */
function goBack() {
  const { phase, mode, game } = session.snapshot;
  const dialog = shownDialog();
  if (dialog) dialog.close();
  else if (phase !== "playing") leave();
  else if (mode.opponent || !game.extras) leaveButton.press();
  else session.togglePause();
}

function toggleHelp() {
  const dialog = shownDialog();
  if (dialog) {
    dialog.close();
  } else {
    session.setPaused(true);
    openDialog("help");
  }
}

/** @param {URLSearchParams} choice */
function choose(choice) {
  const parameters = withPageParameters(link, choice);
  // The address bar is then an invitation too, and a reload keeps the room.
  if (parameters.has("room")) pageHistory.show(pageAddress(page, parameters));
  session.start(parameters);
}

function leave() {
  showMenuAddress();
  session.leave();
}

function showMenuAddress() {
  pageHistory.show(pageAddress(page, withPageParameters(link)));
}

function followLink() {
  const onPlay = () => session.start(link.parameters, { atOnce: true });
  const tooLong = isTooLong(page, link.parameters);
  screens.show(session.snapshot);
  if (tooLong) explainTooLong(showMenuAddress);
  else if (link.unknown.length > 0) explainUnknown(link, { onPlay, onMenu: showMenuAddress });
  else if (link.startsGame) onPlay();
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
addEventListener("pagehide", () => bests.keep(session.snapshot));
document.addEventListener("visibilitychange", () => {
  // A phone may discard a hidden page with no further event.
  bests.keep(session.snapshot);
  pauseIfHidden();
});
guardDoubleClicks();
clickWithSecondFinger();
listenToCloseButtons();
onClick("#pause", () => obey("pause"));
onClick("#mute", () => obey("mute"));
onClick("#restart", () => obey("restart"));
onClick(".open-help", () => obey("help"));
onClick(".confirm", () => obey("confirm"));
onClick(".leave", leave);

showSaved();
learnLayout().then(showSaved);
followLink();

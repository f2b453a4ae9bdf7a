// The game page: connects the input to a session, and the session to what is shown and heard.

import { setColourBlind } from "../draw/palette.js";
import { readCode } from "../model/party.js";
import { readLink } from "../net/link.js";
import { takeLinkedKey } from "../net/sign-in-link.js";
import { Bests } from "../saved/bests.js";
import { identity } from "../saved/identity.js";
import { takeHostSecret } from "../saved/party-secret.js";
import { PlayerName } from "../saved/player-name.js";
import { keepRunningGame } from "../saved/running-game.js";
import { Store } from "../saved/store.js";
import { Session } from "../session/session.js";
import { isSoloFault, isUnderWay } from "../session/snapshot.js";
import { Welcome } from "../ui/account/welcome.js";
import { cuesOf } from "../ui/cues.js";
import { openDialog, shownDialog } from "../ui/dialogs.js";
import { byId, onClick, setText } from "../ui/dom.js";
import { Feedback } from "../ui/feedback.js";
import { hideGestureHint, showGestureHint } from "../ui/gesture-hint.js";
import { fillKeyLists, learnLayout } from "../ui/key-list.js";
import { guardLateTaps } from "../ui/late-taps.js";
import { LeaveButton } from "../ui/leave-button.js";
import { LiveFigures } from "../ui/live-figures.js";
import { Menu } from "../ui/menu.js";
import { showLink } from "../ui/notice.js";
import { TabTitle } from "../ui/party/tab-title.js";
import { Question } from "../ui/question.js";
import { Ranking } from "../ui/ranking.js";
import { showResult } from "../ui/result.js";
import { Screens } from "../ui/screens.js";
import { SettingsDialog } from "../ui/settings-dialog.js";
import { Sound } from "../ui/sound.js";
import { Stage } from "../ui/stage.js";
import { openPage } from "./game/admission.js";
import { listenToDevices } from "./game/devices.js";
import { Membership } from "./game/membership.js";
import { Navigation } from "./game/navigation.js";

/** @import { Command } from "../input/controls.js" */
/** @import { Settings } from "../saved/settings.js" */
/** @import { Snapshot } from "../session/snapshot.js" */
/** @import { Message } from "../model/state.js" */

/** @type {Partial<Record<Snapshot["phase"], string>>} */
const MATCH_NEWS = {
  countdown: "The match is starting",
  playing: "The match has started",
  over: "The match is over",
};

const linkedKey = takeLinkedKey();
const page = new URL(location.href);
const link = readLink(page);
const store = new Store(() => localStorage);
const bests = new Bests(store);
const playerName = new PlayerName(store, link.name);
const session = new Session(page, () => store.settings, playerName, update);
takeHostSecret(store, readCode(link.parameters.get("party") ?? ""));
const title = new TabTitle();
const membership = new Membership(session, store, playerName, title, showScreen);
const navigation = new Navigation(page, link, session, membership, goBack);
const { controls, endStrokes } = listenToDevices(session, store, obey, (button) =>
  settingsDialog.takeButton(button),
);

const stage = new Stage();
const liveFigures = new LiveFigures();
const screens = new Screens();
const feedback = new Feedback();
const sound = new Sound(() => store.settings.muted);
const menu = new Menu(
  store,
  change,
  (choice) => navigation.choose(choice),
  () => navigation.invite(),
);
const welcome = new Welcome(playerName);
const settingsDialog = new SettingsDialog(store, playerName, change);
const ranking = new Ranking(playerName);
const leaveButton = new LeaveButton("leave", "game", () => navigation.leave());
const leaveParty = new LeaveButton(
  "party-leave",
  "party",
  () => navigation.leave(),
  () => membership.isMember,
);
const restartQuestion = new Question("Press again to restart", byId("restart-question"));
const settleTaps = guardLateTaps();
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
  stage.show(snapshot);
  liveFigures.show(snapshot);
  showScreen();
  // It may start or end a game, which must wait until this change has been dealt with.
  if (phase !== before.phase) queueMicrotask(() => membership.update());
  if (store.settings.restartOnFault && isSoloFault(before, snapshot)) queueMicrotask(restartDrill);
  showLink(snapshot);
  // A game that starts in a background tab gets no `visibilitychange`.
  if (phase === "playing" && before.phase !== "playing") pauseIfHidden();
}

/**
 * @param {Snapshot} snapshot
 * @param {Snapshot} before
 */
function enterPhase(snapshot, before) {
  const { phase, mode, failure } = snapshot;
  keepRunningGame(snapshot);
  bests.keep(phase === "paused" ? snapshot : before);
  endStrokes();
  leaveButton.reset();
  restartQuestion.reset();
  setText("ready-note", "");
  if (before.phase === "playing" && phase !== "paused") settleTaps();
  if (failure?.kind === "refused") navigation.dropRefused(failure.reason ?? "");
  // A match does not wait for a player who is reading the help.
  while (phase === "countdown" && shownDialog()) shownDialog()?.close();
  sound.setNeeded(!["start", "paused", "over", "failed"].includes(phase));
  if (!membership.isActive) title.tell((mode.opponent && MATCH_NEWS[phase]) ?? "");
  if (phase === "start") showSaved();
  if (phase !== "playing") hideGestureHint();
  else if (!store.settings.gesturesShown && showGestureHint()) change({ gesturesShown: true });
}

function showScreen() {
  const { snapshot } = session;
  const { isActive, isInLobby, duel } = membership;
  if (snapshot.phase === "over" && !isInLobby) showResult(snapshot, bests.keep(snapshot), duel);
  screens.show(snapshot, isInLobby);
  ranking.show(isInLobby ? null : session.ended);
  navigation.history.catchBack(snapshot.phase !== "start" || isActive);
}

/** @param {Command} command */
function obey(command) {
  const { phase } = session.snapshot;
  if (command === "confirm") confirm();
  else if (command === "back" && phase !== "paused") goBack();
  else if (command === "back" || command === "pause") session.togglePause();
  else if (command === "mute") change({ muted: !store.settings.muted });
  else if (command === "debug") stage.toggleDebug();
  else if (command === "help") toggleHelp();
  else if (command === "restart") restart();
  stage.show(session.snapshot);
}

/** Its key is next to those in use. In a short game with a goal there is little to lose. */
function restart() {
  const { phase, mode } = session.snapshot;
  if (phase === "start" || mode.opponent) return;
  const hasStake = (phase === "playing" || phase === "paused") && !mode.goal;
  if (!hasStake || restartQuestion.press()) session.start(mode.parameters);
}

function restartDrill() {
  session.start(session.snapshot.mode.parameters);
  setText("ready-note", "That was a finesse fault.");
}

function confirm() {
  const { phase, failure } = session.snapshot;
  if ((membership.isInLobby && membership.isMember) || membership.duel) membership.toggleReady();
  else if (membership.isInLobby) navigation.leave();
  else if (phase === "start") menu.confirm();
  else if (failure?.kind === "refused") navigation.leave();
  else session.confirm();
}

/** One step towards the menu. */
function goBack() {
  const { phase, mode, game } = session.snapshot;
  const dialog = shownDialog();
  if (dialog) dialog.close();
  else if (membership.isInLobby) leaveParty.press();
  else if (phase !== "playing") navigation.leave();
  else if (mode.opponent || !game.extras) leaveButton.press();
  else session.togglePause();
}

function toggleHelp() {
  const { mode, game } = session.snapshot;
  const dialog = shownDialog();
  if (dialog) {
    dialog.close();
  } else if (isUnderWay(session.snapshot) && (mode.opponent || !game.extras)) {
    stage.toggleKeys();
  } else {
    session.setPaused(true);
    openDialog("help");
  }
}

/** @param {Partial<Settings>} changes */
function change(changes) {
  store.change(changes);
  showSaved();
}

function showSaved() {
  const { keys, colourBlind, muted, figures } = store.settings;
  setColourBlind(colourBlind);
  fillKeyLists(keys);
  byId("mute").textContent = muted ? "Unmute" : "Mute";
  menu.show();
  welcome.show();
  settingsDialog.show();
  liveFigures.choose(figures);
  liveFigures.show(session.snapshot);
  stage.show(session.snapshot);
}

function pauseIfHidden() {
  if (!document.hidden) return;
  controls.releaseAll();
  session.setPaused(true);
}

/** A score counts however the game ends, so neither the browser nor the server may miss any of it. */
function keepProgress() {
  session.flush();
  bests.keep(session.snapshot);
}

identity.listen(showSaved);
playerName.listen(showSaved);
addEventListener("gamepadconnected", () => sound.wake());
addEventListener("storage", () => {
  store.refresh();
  showSaved();
});
addEventListener("pagehide", keepProgress);
document.addEventListener("visibilitychange", () => {
  pauseIfHidden();
  // A phone may discard a hidden page with no further event.
  keepProgress();
});
onClick(".leave", () => navigation.leave());
onClick("#restart", () => session.start(session.snapshot.mode.parameters));

showSaved();
learnLayout().then(showSaved);
showScreen();
openPage(linkedKey, session, membership, navigation);

// The game page: connects the input to a session, and the session to what is shown.

import { gameParameters, pageAddress } from "./address.js";
import { listenToKeyboard } from "./keyboard.js";
import { Session } from "./session.js";
import { onClick } from "./ui/dom.js";
import { fillKeyLists } from "./ui/key-list.js";
import { listenToMenu } from "./ui/menu.js";
import { Screens } from "./ui/screens.js";
import { Stage } from "./ui/stage.js";

/** @import { Action } from "./bindings.js" */
/** @import { Snapshot } from "./session.js" */

const page = new URL(location.href);
const stage = new Stage();
const screens = new Screens();
const session = new Session(page, (snapshot) => {
  show(snapshot);
  // A game that starts in a background tab gets no `visibilitychange`.
  pauseIfHidden();
});

/** @param {Snapshot} snapshot */
function show(snapshot) {
  stage.show(snapshot);
  screens.show(snapshot);
}

function pauseIfHidden() {
  if (document.hidden) session.setPaused(true);
}

function leave() {
  history.replaceState(null, "", pageAddress(page));
  session.leave();
}

/** @param {Action} action */
function act(action) {
  const { phase } = session.snapshot;
  if (action === "confirm") session.confirm();
  else if (action === "back" && phase !== "playing" && phase !== "paused") leave();
  else if (action === "pause" || action === "back") session.togglePause();
  else if (action === "debug") stage.toggleDebug();
  else session.play(action);
}

listenToKeyboard(act);
listenToMenu((parameters) => {
  // The address bar is then an invitation too, and a reload keeps the room.
  if (parameters.has("room")) history.replaceState(null, "", pageAddress(page, parameters));
  session.start(parameters);
});
document.addEventListener("visibilitychange", pauseIfHidden);
onClick("#pause", () => act("pause"));
onClick(".confirm", () => act("confirm"));
onClick(".leave", leave);

fillKeyLists();
if (gameParameters(page).toString()) session.start(gameParameters(page));
else show(session.snapshot);

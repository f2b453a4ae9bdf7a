// The game page: connects the input to a session, and the session to what is shown.

import { gameAddress, gameParameters } from "./address.js";
import { listenToKeyboard } from "./keyboard.js";
import { Session } from "./session.js";
import { byId } from "./ui/dom.js";
import { fillKeyLists } from "./ui/key-list.js";
import { Screens } from "./ui/screens.js";
import { Stage } from "./ui/stage.js";

/** @import { Action } from "./bindings.js" */
/** @import { Snapshot } from "./session.js" */

const page = new URL(location.href);
const stage = new Stage();
const screens = new Screens();
const session = new Session(gameAddress(page), (snapshot) => {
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

/** @param {Action} action */
function act(action) {
  if (action === "confirm") session.confirm();
  else if (action === "pause") session.togglePause();
  else if (action === "debug") stage.toggleDebug();
  else session.play(action);
}

listenToKeyboard(act);
document.addEventListener("visibilitychange", pauseIfHidden);
byId("pause").addEventListener("click", () => act("pause"));
for (const button of document.querySelectorAll(".confirm")) {
  button.addEventListener("click", () => act("confirm"));
}

fillKeyLists();
if (gameParameters(page).toString()) session.confirm();
else show(session.snapshot);

// The watch page: which game is enlarged, and the page's address for it.

import { setColourBlind } from "../draw/palette.js";
import { fetchResult } from "../net/api.js";
import { Store } from "../saved/store.js";
import { followGame, listGames } from "../session/watched.js";
import { linkTo } from "../ui/captions.js";
import { guardDoubleClicks } from "../ui/clicks.js";
import { byId } from "../ui/dom.js";
import { Enlarged } from "../ui/enlarged.js";
import { Wall } from "../ui/wall.js";

/** @import { Sight } from "../session/watched.js" */

const follow = /** @type {HTMLInputElement} */ (byId("follow"));
const view = new Enlarged();
const wall = new Wall(choose);
/** @type {{ id: string, stop: () => void } | null} */
let enlarged = null;
/** @type {string | null} */
let opponent = null;
let connectionLost = false;

/** @param {string | null} id The watcher's own choice, which ends following. */
function choose(id) {
  follow.checked = false;
  enlarge(id);
  rememberInAddress();
  scrollTo(0, 0);
}

/** @param {string | null} id */
function enlarge(id) {
  enlarged?.stop();
  enlarged = id ? { id, stop: followGame(id, (sight) => show(id, sight)) } : null;
  byId("big").hidden = !id;
  if (id) byId("big-link").setAttribute("href", linkTo(id));
  wall.mark(id);
}

/**
 * @param {string} id
 * @param {Sight} sight
 */
async function show(id, sight) {
  opponent = sight.opponent;
  connectionLost = sight.trouble === "lost";
  view.show(sight, null);
  if (!sight.game.event && sight.trouble !== "gone") return;
  const { value } = await fetchResult(id);
  if (enlarged?.id === id) view.show(sight, value);
}

function rememberInAddress() {
  const query = follow.checked ? "?follow" : enlarged && linkTo(enlarged.id);
  history.replaceState(null, "", query ?? location.pathname);
}

guardDoubleClicks();
byId("big-close").addEventListener("click", () => choose(null));
byId("big-opponent").addEventListener("click", () => choose(opponent));
follow.addEventListener("change", rememberInAddress);

setColourBlind(new Store(() => localStorage).settings.colourBlind);

const parameters = new URLSearchParams(location.search);
follow.checked = parameters.has("follow");
enlarge(parameters.get("game"));

listGames((ids) => {
  wall.show(ids);
  const newest = ids?.[0];
  if (follow.checked && newest && newest !== enlarged?.id) enlarge(newest);
  else if (ids && enlarged && connectionLost) enlarge(enlarged.id);
});

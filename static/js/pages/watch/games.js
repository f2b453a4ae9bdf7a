// The running games: which of them is enlarged, and the page's address for it.

import { listGames } from "../../session/watched.js";
import { WatchedMatch } from "../../session/watched-match.js";
import { linkTo } from "../../ui/captions.js";
import { byId, inputById } from "../../ui/dom.js";
import { Enlarged } from "../../ui/enlarged.js";
import { Wall } from "../../ui/wall.js";

/** The state of the entry in the history that enlarging a game adds, so that Back closes the game. */
const ADDED = "enlarged";

/** @param {URLSearchParams} parameters */
export function watchGames(parameters) {
  const follow = inputById("follow");
  const view = new Enlarged();
  const wall = new Wall(choose);
  /** @type {WatchedMatch | null} */
  let enlarged = null;

  /** @param {string | null} id The watcher's own choice, which ends following. */
  function choose(id) {
    follow.checked = false;
    if (history.state !== ADDED) {
      history.replaceState(null, "", addressOf(null));
      if (id) history.pushState(ADDED, "");
    } else if (!id) {
      history.back();
    }
    enlarge(id);
    if (id) rememberInAddress();
    scrollTo(0, 0);
  }

  /** @param {string | null} id */
  function enlarge(id) {
    enlarged?.stop();
    enlarged = id ? new WatchedMatch(id, (match) => view.show(match)) : null;
    byId("big").hidden = !id;
    if (enlarged) view.show(enlarged);
    wall.mark(id);
  }

  /** @param {string | null} id */
  function addressOf(id) {
    const query = follow.checked ? "?follow" : id && linkTo(id);
    const kept = parameters.has("tournament") ? `${query ? "&" : "?"}tournament` : "";
    return `${query ?? ""}${kept}` || location.pathname;
  }

  function rememberInAddress() {
    history.replaceState(history.state, "", addressOf(enlarged?.id ?? null));
  }

  function followAddress() {
    const wanted = new URLSearchParams(location.search);
    follow.checked = wanted.has("follow");
    enlarge(wanted.get("game"));
  }

  byId("big-close").addEventListener("click", () => choose(null));
  follow.addEventListener("change", rememberInAddress);
  addEventListener("popstate", followAddress);
  followAddress();

  listGames((ids) => {
    wall.show(ids);
    const newest = ids?.[0];
    if (follow.checked && newest && !enlarged?.has(newest)) enlarge(newest);
    else if (ids) enlarged?.resume(ids);
  });
}

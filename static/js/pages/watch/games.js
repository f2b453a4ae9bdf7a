// The running games: which of them is enlarged, and the page's address for it.

import { listGames } from "../../session/watched.js";
import { WatchedMatch } from "../../session/watched-match.js";
import { linkTo } from "../../ui/captions.js";
import { byId, inputById } from "../../ui/dom.js";
import { Enlarged } from "../../ui/enlarged.js";
import { Wall } from "../../ui/wall.js";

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
    enlarge(id);
    rememberInAddress();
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

  function rememberInAddress() {
    const query = follow.checked ? "?follow" : enlarged && linkTo(enlarged.id);
    const kept = parameters.has("tournament") ? `${query ? "&" : "?"}tournament` : "";
    history.replaceState(null, "", `${query ?? ""}${kept}` || location.pathname);
  }

  byId("big-close").addEventListener("click", () => choose(null));
  follow.addEventListener("change", rememberInAddress);
  follow.checked = parameters.has("follow");
  enlarge(parameters.get("game"));

  listGames((ids) => {
    wall.show(ids);
    const newest = ids?.[0];
    if (follow.checked && newest && !enlarged?.has(newest)) enlarge(newest);
    else if (ids) enlarged?.resume(ids);
  });
}

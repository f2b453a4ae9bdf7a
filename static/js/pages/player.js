// The profile page: one player's totals, ratings, bests and opponents.

import { withQuery } from "../net/api.js";
import { fetchProfile } from "../net/ratings.js";
import { identity } from "../saved/identity.js";
import { byId, onClick, setText } from "../ui/dom.js";
import { playerLabel } from "../ui/player-label.js";
import { bestsOf, opponentRow, ratingsOf, totalsOf } from "../ui/profile/parts.js";
import { explain } from "../ui/result-table.js";
import { admit } from "./admit.js";

/** @import { Profile } from "../model/ratings.js" */

const [BAD_REQUEST, NOT_FOUND] = [400, 404];

admit();
const name = new URLSearchParams(location.search).get("name")?.trim() || identity.player?.name;

async function load() {
  if (!name) return setText("status", "Choose a player’s name on the scores page.");
  const answer = await fetchProfile(name);
  const isUnowned = "status" in answer && [BAD_REQUEST, NOT_FOUND].includes(answer.status);
  byId("retry").hidden = answer.value !== null || isUnowned;
  if (answer.value) show(answer.value);
  else if (isUnowned) setText("status", `Nobody owns the name “${name}”, so it has no profile.`);
  else if ("status" in answer) setText("status", explain(answer));
}

/** @param {Profile} profile */
function show(profile) {
  document.title = `${profile.name} · Tetris`;
  setText("status", "");
  byId("name").replaceChildren(
    ...playerLabel({ name: profile.name, owned: true }, { link: false }),
  );
  byId("games").setAttribute("href", withQuery("scores", { name: profile.name }));
  byId("totals").replaceChildren(...totalsOf(profile));
  fill("ratings", ratingsOf(profile));
  fill("bests", bestsOf(profile));
  fill("opponents", profile.opponents.map(opponentRow));
  byId("opponents-table").hidden = profile.opponents.length === 0;
  byId("profile").hidden = false;
}

/**
 * @param {string} id
 * @param {HTMLElement[]} parts With none, `ID-none` says how to get some.
 */
function fill(id, parts) {
  byId(id).replaceChildren(...parts);
  byId(`${id}-none`).hidden = parts.length > 0;
}

onClick("#retry", load);
load();

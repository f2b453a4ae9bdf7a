// Ratings on the game page: the opponent's in the countdown, and the change on the end card.

import { formatChange, formatRating } from "../model/ratings.js";
import { fetchProfile } from "../net/ratings.js";
import { byId, element, styled } from "./dom.js";

/** @import { Result } from "../model/results.js" */
/** @import { Snapshot } from "../session/snapshot.js" */

/** Counts countdowns, so that a slow answer cannot show in a later one. */
let countdowns = 0;

/** @param {Snapshot} snapshot At the start of a countdown. */
export async function showRivalRating({ rival, mode }) {
  const countdown = ++countdowns;
  const line = byId("rival-rating");
  line.replaceChildren();
  if (!rival) return;
  let rating = rival.rating?.toString();
  let kind = "";
  if (!rating) {
    const { value: profile } = await fetchProfile(rival.name);
    if (!profile || countdown !== countdowns) return;
    const career = profile.ratings[mode.modern ? "srs" : "classic"];
    rating = career && formatRating(career);
    if (career?.by === "scripts") kind = " as a script";
  }
  const standing = rating ? ["is rated ", element("b", rating), kind] : ["has no rating yet"];
  line.replaceChildren(element("bdi", rival.name), " ", ...standing);
}

/** @param {Result | null} result */
export function showRatingChange(result) {
  const line = byId("rating-change");
  if (!result?.rating) return line.replaceChildren();
  const { before, after } = result.rating;
  const change = styled("span", after < before ? "loss" : "gain", formatChange(result.rating));
  line.replaceChildren("Your rating is ", element("b", String(after)), " ", change);
}

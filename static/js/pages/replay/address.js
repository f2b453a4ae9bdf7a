// The replay page's address: the game, the view and the moment.

import { withQuery } from "../../net/api.js";
import { linkToMoment, momentAt } from "../../session/replay/bookmark.js";
import { copyLink } from "../../ui/copy.js";
import { inputById, setText } from "../../ui/dom.js";

/** @import { Viewing } from "../../session/replay/viewing.js" */

const parameters = new URLSearchParams(location.search);

/** @param {"game" | "view" | "t" | "input"} name As it was when the page opened. */
export function linked(name) {
  return parameters.get(name)?.trim() ?? "";
}

/**
 * @param {Viewing} viewing
 * @returns {string} What is wrong with the link's moment, or nothing.
 */
export function goToLinkedMoment({ playback }) {
  const [time, count] = [linked("t"), linked("input")];
  if (!time) return "";
  if (!/^\d+(\.\d*)?$/.test(time)) return "This link’s t is not a number of milliseconds.";
  const input = count ? Number(count) : undefined;
  playback.stopAt(momentAt(playback.recording, Math.floor(Number(time)), input));
  return "";
}

/**
 * @param {Viewing | null} viewing
 * @param {boolean} showsInputs
 */
export function showInAddress(viewing, showsInputs) {
  history.replaceState(null, "", addressOf(viewing, showsInputs));
}

/**
 * @param {Viewing} viewing
 * @param {boolean} showsInputs
 */
export async function copyMoment(viewing, showsInputs) {
  const { recording, moment } = viewing.playback;
  const field = inputById("link");
  const address = addressOf(viewing, showsInputs, linkToMoment(recording, moment));
  field.value = new URL(address, location.href).href;
  field.hidden = false;
  setText("copied", await copyLink(field));
}

/**
 * @param {Viewing | null} viewing
 * @param {boolean} showsInputs
 * @param {Record<string, string>} [moment]
 */
function addressOf(viewing, showsInputs, moment) {
  const game = viewing?.servedId ?? "";
  return withQuery(location.pathname, { game, ...moment, view: showsInputs ? "inputs" : "" });
}

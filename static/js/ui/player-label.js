// A name as every page shows it: linked to its profile if it is owned, and marked "Guest" or "You".

import { profileAddress } from "../net/api.js";
import { identity } from "../saved/identity.js";
import { element, styled } from "./dom.js";

/** @typedef {{ name: string | null, guest?: boolean, owned?: boolean }} Named */

/** @param {Named} named */
export function isViewer({ name, guest }) {
  return !guest && identity.isMe(name);
}

/**
 * @param {Named} named
 * @param {{ link?: boolean }} [options]
 * @returns {HTMLElement[]}
 */
export function playerLabel(named, { link = true } = {}) {
  const name = element("bdi", named.name ?? "");
  return [link && named.owned ? profileLink(named.name ?? "") : name, ...marksOf(named)];
}

/** @param {string} name */
export function profileLink(name) {
  const link = styled("a", "name", element("bdi", name));
  link.setAttribute("href", profileAddress(name));
  link.title = name;
  return link;
}

/** @param {Named} named */
export function marksOf(named) {
  if (!named.guest) return isViewer(named) ? [element("mark", "You")] : [];
  const mark = styled("mark", "guest", "Guest");
  mark.title = "Somebody owns this name, and this game was played without their key";
  return [mark];
}

/** @param {Named} named For places that take only text, and may cut its end off. */
export function labelText({ name, guest }) {
  return guest ? `Guest: ${name}` : (name ?? "");
}

/**
 * Leaves an unchanged label alone, so it may be called for every frame.
 *
 * @param {HTMLElement} place
 * @param {Named} named
 */
export function showLabel(place, named) {
  const label = JSON.stringify([named.name, named.guest, named.owned]);
  if (place.dataset.label === label) return;
  place.dataset.label = label;
  place.replaceChildren(...(named.name ? playerLabel(named) : []));
}

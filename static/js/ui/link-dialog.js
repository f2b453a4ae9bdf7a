// What the page says about a link that it cannot follow as written.

import { KNOWN_PARAMETERS } from "../net/link.js";
import { openDialog } from "./dialogs.js";
import { byId, setText } from "./dom.js";

/** @import { Link } from "../net/link.js" */

const MOST_NAMES = 5;
const LONGEST_NAME = 24;

/**
 * @param {Link} link
 * @param {{ onPlay: () => void, onMenu: () => void }} choices
 */
export function explainUnknown({ unknown, startsGame }, { onPlay, onMenu }) {
  const names = unknown.slice(0, MOST_NAMES).map((name) => `“${name.slice(0, LONGEST_NAME)}”`);
  const known = KNOWN_PARAMETERS.join(", ");
  const advice = `There is no option ${names.join(" or ")}. The options are ${known}.`;
  open("Part of this link is unknown", advice, startsGame ? onPlay : null, onMenu);
}

/**
 * @param {Link} link
 * @param {{ onPlay: () => void, onMenu: () => void }} choices
 */
export function explainBadName({ nameFault, startsGame }, { onPlay, onMenu }) {
  open("This link’s name cannot be used", nameFault, startsGame ? onPlay : null, onMenu);
}

/** @param {{ onPlay: () => void, onMenu: () => void }} choices */
export function offerMatch({ onPlay, onMenu }) {
  open(
    "This address starts a match",
    "You can play another, or go to the menu.",
    onPlay,
    onMenu,
    "Play",
  );
}

/** @param {() => void} onMenu */
export function explainTooLong(onMenu) {
  const advice = "The server takes 8 KiB. Tiles need the least room as letters with no commas.";
  open("This address is too long", advice, null, onMenu);
}

/**
 * @param {string} title
 * @param {string} advice
 * @param {(() => void) | null} onPlay
 * @param {() => void} onMenu
 * @param {string} [play] The words on its button.
 */
function open(title, advice, onPlay, onMenu, play = "Play anyway") {
  setText("link-action", play);
  setText("link-title", title);
  setText("link-advice", advice);
  byId("link-play").hidden = !onPlay;
  byId("link-menu").classList.toggle("quiet", onPlay !== null);
  const dialog = openDialog("link");
  dialog.addEventListener("close", onMenu, { once: true });
  byId("link-play").addEventListener("click", () => {
    dialog.removeEventListener("close", onMenu);
    dialog.close();
    onPlay?.();
  });
}

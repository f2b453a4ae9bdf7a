// Where the viewer was in one of the server's replays. The page's entry in the history holds it, for Back.

/** @import { Moment } from "./moment.js" */
/** @import { Viewing } from "./viewing.js" */

/**
 * @typedef {object} Bookmark
 * @property {number} chosen
 * @property {number | undefined} rival
 * @property {{ moment: Moment, speed: number, byKey: boolean }} place
 */

/**
 * @param {Viewing} viewing
 * @returns {Bookmark}
 */
export function bookmarkOf({ chosen, rival, playback: { moment, speed, byKey } }) {
  return { chosen, rival: rival?.index, place: { moment, speed, byKey } };
}

/**
 * @param {Viewing} viewing
 * @param {Bookmark} bookmark
 */
export function returnTo(viewing, { chosen, rival, place }) {
  // The server may since have lost games of the match.
  if (Math.max(chosen, rival ?? 0) >= viewing.games.length) return;
  viewing.choose(chosen);
  if (rival !== undefined) viewing.chooseRival(rival);
  if (place.moment.count <= viewing.playback.recording.end.count) {
    Object.assign(viewing.playback, place);
  }
}

// Where the viewer was in one of the server's replays. A link holds the moment, and the page's entry in
// the history holds all of it, for Back.

/** @import { Moment } from "./moment.js" */
/** @import { Recording } from "./recording.js" */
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
  const { recording } = viewing.playback;
  const { time, count } = place.moment;
  if (count > recording.end.count) return;
  Object.assign(viewing.playback, place, { moment: momentAt(recording, time, count) });
}

/**
 * @param {Recording} recording
 * @param {number} time
 * @param {number} [count] Of the inputs played. One that does not go with the time is passed over.
 * @returns {Moment} Without a count, the last lock of that millisecond, or else its last input.
 */
export function momentAt(recording, time, count) {
  const last = recording.atTime(time);
  const isExact = count === last.count || recording.inputs[count ?? -1]?.[0] === last.time;
  const moment = isExact ? { count: count ?? 0, time: last.time } : last;
  const lock = recording.locks[recording.piecesAt(moment) - 1];
  return lock?.time === moment.time && (!isExact || lock.count === count) ? lock : moment;
}

/**
 * @param {Recording} recording
 * @param {Moment} moment
 * @returns {{ t: string, input: string }} `input` is empty if the time says enough.
 */
export function linkToMoment(recording, { time, count }) {
  return { t: `${time}`, input: momentAt(recording, time).count === count ? "" : `${count}` };
}

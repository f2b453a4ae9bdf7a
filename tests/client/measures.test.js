// The clock, the round trip and the cues: all that the page works out from messages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { formatTime, Pace } from "../../static/js/model/pace.js";
import { GARBAGE } from "../../static/js/model/shapes.js";
import { fold, NO_GAME } from "../../static/js/model/state.js";
import { RoundTrip } from "../../static/js/session/round-trip.js";
import { cuesOf } from "../../static/js/ui/cues.js";

const LOCK = { live: [1, 0, 4, 1, 18], next: 1, board: Array(20).fill(0) };
const GAME = fold(NO_GAME, LOCK);

test("paused time is not played time", () => {
  const pace = new Pace();
  pace.run(true, 1000);
  pace.countPiece();
  pace.run(false, 1300);
  pace.run(true, 9000);
  assert.deepEqual([pace.elapsed(9200), pace.piecesPerSecond(9200)], [500, 2]);
});

test("times are cut short, never rounded up", () => {
  assert.deepEqual([formatTime(59_999, 1), formatTime(605_007, 3)], ["0:59.9", "10:05.007"]);
});

test("the round trip runs from a key to its own reply, not to a fall", () => {
  const trip = new RoundTrip();
  trip.sent("left", GAME, 1000);
  assert.equal(trip.received({ live: [1, 0, 4, 2, 17] }, 1005), null);
  assert.equal(trip.received({ live: [1, 0, 3, 2, 17] }, 1040), 40);
});

test("a key into the wall is not timed", () => {
  const trip = new RoundTrip();
  const atWall = fold(GAME, { live: [1, 0, 0, 1, 18] });
  trip.sent("left", atWall, 1000);
  trip.sent("right", atWall, 2000);
  assert.equal(trip.received({ live: [1, 0, 1, 1, 18] }, 2010), 10);
});

test("a lock is put into words", () => {
  const words = (keys) => cuesOf({ game: GAME, other: NO_GAME }, { ...LOCK, ...keys }).words;
  assert.equal(words({}), undefined);
  assert.deepEqual(words({ cleared: [16, 17, 18, 19], level: 2 }), ["Tetris", "Level 2"]);
  assert.deepEqual(words({ award: { spin: "mini", combo: 0 } }), ["Mini T-spin"]);
  const award = { spin: "full", b2b: true, combo: 2, perfect: true };
  const all = ["T-spin Double", "Perfect clear", "Back-to-back", "Combo 2"];
  assert.deepEqual(words({ cleared: [18, 19], award }), all);
});

test("only rows that are added count as an attack", () => {
  const waiting = { ...GAME, incoming: 2 };
  const attack = (message) => cuesOf({ game: waiting, other: waiting }, message).attack;
  const messages = [{ incoming: 3 }, { incoming: 0 }, { other: { incoming: 6 } }, { other: LOCK }];
  assert.deepEqual(messages.map(attack), ["1 row incoming", undefined, "4 rows sent", undefined]);
});

test("garbage and the rows above last until the next board", () => {
  const board = [...Array(18).fill(0), 1, 1];
  const locked = fold(GAME, { board, garbage: 1, above: [2] });
  const column = ({ above, rows }) => [...above, ...rows.slice(18)].map((row) => row[9]);
  assert.deepEqual(column(fold(locked, { live: LOCK.live })), [2, 1, GARBAGE]);
  assert.deepEqual(column(fold(locked, { board })), [1, 1]);
});

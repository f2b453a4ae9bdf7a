// Auto-repeat, on a clock that the test turns.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Handling } from "../../static/js/input/handling.js";
import { NO_GAME } from "../../static/js/model/state.js";
import { DEFAULT_SETTINGS } from "../../static/js/saved/settings.js";

const NINE_LEFT = Array(9).fill("left");

/** An O that is `drop` rows above the floor. */
function game({ x = 4, drop = 18, modern = false } = {}) {
  return { ...NO_GAME, modern, live: { shape: 1, orientation: 0, x, y: 19 - drop, drop } };
}

function handling(timing = {}, start = game()) {
  const made = new Handling(() => ({ ...DEFAULT_SETTINGS, ...timing }));
  made.observe(start, true);
  return made;
}

/** Plays a perfect timer, and returns each key with its time. */
function runUntil(input, end) {
  const sent = [];
  for (let now = input.due; now <= end; now = input.due) {
    sent.push(...input.tick(now).map((key) => `${key}@${now}`));
  }
  return sent;
}

test("a held direction acts at once, after 167 ms, and then every 33 ms", () => {
  const input = handling();
  assert.deepEqual(input.press("a", "left", 0), ["left"]);
  assert.deepEqual(input.tick(166), []);
  assert.deepEqual(runUntil(input, 250), ["left@167", "left@200", "left@233"]);
  input.release("a", 250);
  assert.equal(input.due, Infinity);
});

test("a late timer keeps the rate, but a stall is not made up", () => {
  const input = handling({ delay: 100, rate: 10 });
  input.press("a", "left", 0);
  assert.equal(input.tick(125).length, 3);
  assert.equal(input.due, 130);
  assert.equal(input.tick(5000).length, 1);
  assert.equal(input.due, 5010);
});

test("the later direction wins, and releasing it resumes the other", () => {
  const input = handling();
  input.press("a", "left", 0);
  assert.deepEqual(input.press("d", "right", 100), ["right"]);
  assert.deepEqual(runUntil(input, 310), ["right@267", "right@300"]);
  input.release("d", 310);
  assert.deepEqual(runUntil(input, 510), ["left@477", "left@510"]);
});

test("releasing the earlier direction does not disturb the later", () => {
  const input = handling();
  input.press("a", "left", 0);
  input.press("d", "right", 100);
  input.release("a", 200);
  assert.deepEqual(runUntil(input, 270), ["right@267"]);
});

test("a move repeats until the last of its keys is released", () => {
  const input = handling();
  input.press("a", "left", 0);
  input.press("arrow", "left", 0);
  input.release("a", 10);
  assert.deepEqual(runUntil(input, 170), ["left@167"]);
  input.release("arrow", 170);
  assert.deepEqual(runUntil(input, 1000), []);
});

test("drop, turns and hold never repeat", () => {
  for (const move of ["drop", "cw", "ccw", "hold"]) {
    const input = handling();
    assert.deepEqual(input.press("key", move, 0), [move]);
    assert.equal(input.due, Infinity);
  }
});

test("releasing everything stops every repeat", () => {
  const input = handling();
  input.press("a", "left", 0);
  input.press("d", "right", 0);
  input.press("s", "down", 0);
  input.releaseAll();
  input.release("d", 10);
  assert.deepEqual(runUntil(input, 1000), []);
});

test("a rate of 0 goes to the wall, and again only when the piece may have come free", () => {
  const input = handling({ rate: 0 });
  input.press("a", "left", 0);
  assert.deepEqual(input.press("x", "cw", 50), ["cw"]);
  assert.deepEqual(input.tick(167), NINE_LEFT);
  assert.equal(input.due, Infinity);
  assert.deepEqual(input.observe(game({ x: 3 }), false), []);
  assert.deepEqual(input.observe(game({ x: 0, drop: 17 }), false), []);
  assert.deepEqual(input.observe(game({ x: 2, drop: 16 }), false), NINE_LEFT);
  assert.deepEqual(input.observe(game(), true), NINE_LEFT);
  assert.deepEqual(input.press("x", "cw", 300), ["cw", ...NINE_LEFT]);
  input.release("a", 400);
  assert.deepEqual(input.observe(game(), true), []);
});

test("in classic a held soft drop locks one piece and leaves the next, however late the replies", () => {
  const input = handling({}, game({ drop: 3 }));
  assert.deepEqual(input.press("s", "down", 0), ["down"]);
  assert.deepEqual(runUntil(input, 2000), ["down@167", "down@200"]);
  for (const drop of [2, 1, 0]) input.observe(game({ drop }), false);
  assert.equal(runUntil(input, 4000).length, 1);
  assert.deepEqual(input.observe(game(), true), []);
  assert.deepEqual(runUntil(input, 9000), []);
  assert.deepEqual(input.press("s", "down", 9000), ["down"]);
});

test("in classic a lock by gravity or by a hard drop ends a soft drop too", () => {
  for (const lock of [(i) => i.observe(game(), true), (i) => i.press("space", "drop", 10)]) {
    const input = handling();
    input.press("s", "down", 0);
    lock(input);
    assert.deepEqual(runUntil(input, 1000), []);
  }
});

test("an instant soft drop reaches the floor and does not lock", () => {
  const input = handling({ softDrop: 0 }, game({ drop: 5 }));
  input.press("s", "down", 0);
  assert.equal(runUntil(input, 1000).length, 4);
  for (const drop of [4, 3, 2, 1, 0]) assert.deepEqual(input.observe(game({ drop }), false), []);
  assert.deepEqual(runUntil(input, 9000), []);
});

test("under modern rules a soft drop has no delay, rests on the ground and goes on to the next piece", () => {
  const modern = true;
  const input = handling({ softDrop: 20 }, game({ drop: 2, modern }));
  input.press("s", "down", 0);
  assert.deepEqual(runUntil(input, 100), ["down@20"]);
  input.observe(game({ drop: 0, modern }), false);
  assert.deepEqual(runUntil(input, 200), []);
  input.observe(game({ modern }), true);
  assert.deepEqual(runUntil(input, 240), ["down@220", "down@240"]);
});

test("under modern rules a soft drop pressed on the ground goes on once the piece leaves its ledge", () => {
  const input = handling({}, game({ drop: 0, modern: true }));
  input.press("s", "down", 0);
  const offTheLedge = game({ x: 3, drop: 0, modern: true });
  offTheLedge.live.drop = 1;
  input.observe(offTheLedge, false);
  assert.deepEqual(runUntil(input, 100), ["down@33"]);
});

test("a soft drop that went unanswered during a pause does not hinder the next", () => {
  const input = handling({}, game({ drop: 2 }));
  input.press("s", "down", 0);
  runUntil(input, 1000);
  input.releaseAll();
  input.press("s", "down", 1000);
  assert.deepEqual(runUntil(input, 2000), ["down@1167"]);
});

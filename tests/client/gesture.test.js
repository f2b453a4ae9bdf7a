// One finger on the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Gesture } from "../../static/js/input/gesture.js";

/** The moves of a finger that lands at the origin and passes through each `[x, y, time]`. */
function stroke(points, room = 18) {
  const gesture = new Gesture({ x: 0, y: 0, time: 0 });
  const touches = points.map(([x, y, time]) => ({ x, y, time }));
  const moves = touches.flatMap((touch) => gesture.move(touch, room));
  return [...moves, ...gesture.end(touches.at(-1))].join(" ");
}

test("a tap turns, and a long press does nothing", () => {
  assert.equal(stroke([[0.1, 0.1, 80]]), "cw");
  assert.equal(stroke([[0.1, 0.1, 900]]), "");
});

test("a drag moves one column a cell, there and back", () => {
  const there = [-2.3, 0.4, 100];
  assert.equal(stroke([there, [0, 0, 200]]), "left left right right");
});

test("a slow drag down stops on the ground", () => {
  assert.equal(stroke([[0, 5, 600]], 2), "down down");
});

test("a crooked flick drops or holds without shifting the piece", () => {
  assert.equal(stroke([[1.4, 5, 120]]), "drop");
  assert.equal(stroke([[-1.4, -5, 120]]), "hold");
});

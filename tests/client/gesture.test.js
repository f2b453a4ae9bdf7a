// One finger on the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Gesture } from "../../static/js/input/gesture.js";

/** The moves of a finger that lands at the origin and passes through each `[x, y, time]`. */
function stroke(points, room = 18) {
  const gesture = new Gesture({ x: 0, y: 0, time: 0 });
  const touches = points.map(([x, y, time]) => ({ x, y, time }));
  const moves = touches.flatMap((touch) => gesture.move(touch, room));
  return [...moves, ...gesture.end(touches.at(-1), room)].join(" ");
}

test("a tap turns, and a long press does nothing", () => {
  assert.equal(stroke([[0.1, 0.1, 80]]), "cw");
  assert.equal(stroke([[0.1, 0.1, 900]]), "");
});

test("a drag moves one column a cell, there and back", () => {
  const there = [-2.3, 0.4, 100];
  assert.equal(stroke([there, [0, 0, 200]]), "left left right right");
});

test("a drag is one press each way, until it turns back", () => {
  const gesture = new Gesture({ x: 0, y: 0, time: 0 });
  const moves = ["left", "down", "left", "down", "right", "right", "left"];
  const words = moves.map((move) => (gesture.noteStep(move) ? `~${move}` : move));
  assert.equal(words.join(" "), "left down ~left ~down right ~right left");
});

test("a slow drag down stops on the ground", () => {
  assert.equal(stroke([[0, 5, 600]], 2), "down down");
});

test("a crooked flick drops or holds without shifting the piece", () => {
  assert.equal(stroke([[1.4, 5, 120]]), "drop");
  assert.equal(stroke([[-1.4, -5, 120]]), "hold");
});

/** Points a frame apart, from the origin through legs of `[dx, dy, frames]`. */
function path(...legs) {
  let [x, y, time] = [0, 0, 0];
  return legs.flatMap(([dx, dy, frames]) =>
    Array.from({ length: frames }, () => {
      [x, y, time] = [x + dx / frames, y + dy / frames, time + 16];
      return [x, y, time];
    }),
  );
}

const REST = [0, 0, 17];
const DRAG_RIGHT = [3.2, 0, 20];
const FLICK_DOWN = [0.9, 4, 5];
const FLICK_UP = [0.9, -4, 5];

test("a flick counts after a rest, a drag or a curve", () => {
  assert.equal(stroke(path(REST, FLICK_DOWN)), "drop");
  assert.equal(stroke(path(REST, FLICK_UP)), "hold");
  assert.equal(stroke(path(DRAG_RIGHT, FLICK_DOWN)), "right right right drop");
  assert.equal(stroke(path(DRAG_RIGHT, FLICK_UP)), "right right right hold");
  assert.equal(stroke(path([-2.2, 0.3, 4], [-0.5, 0.6, 1], FLICK_DOWN)), "left left drop");
});

test("a brisk drag down, or a fast one that stops before the finger lifts, is a soft drop", () => {
  assert.equal(stroke(path([0, 6.2, 32])), "down ".repeat(6).trim());
  assert.equal(stroke(path([0, 3.2, 4], REST)), "down down down");
});

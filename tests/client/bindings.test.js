// Rebinding keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { actionOf, canBind, DEFAULT_KEYS, rebind } from "../../static/js/input/bindings.js";

test("a key that is bound anew leaves its old action", () => {
  const keys = rebind(DEFAULT_KEYS, "drop", 1, "ArrowUp");
  assert.deepEqual([keys.drop, keys.cw], [["Space", "ArrowUp"], ["KeyX"]]);
});

test("a slot can be replaced, emptied, or given its neighbour's key", () => {
  assert.deepEqual(rebind(DEFAULT_KEYS, "left", 0, "KeyJ").left, ["KeyJ", "KeyA"]);
  assert.deepEqual(rebind(DEFAULT_KEYS, "left", 0, null).left, ["KeyA"]);
  assert.deepEqual(rebind(DEFAULT_KEYS, "left", 1, "ArrowLeft").left, ["ArrowLeft"]);
});

test("either Shift holds", () => {
  for (const code of ["ShiftLeft", "ShiftRight"]) {
    assert.equal(actionOf(DEFAULT_KEYS, code), "hold");
  }
});

test("the menus' keys cannot be bound", () => {
  assert.deepEqual(["Enter", "Escape", "Tab", "Meta", "MetaLeft", "", "KeyQ"].filter(canBind), [
    "KeyQ",
  ]);
});

test("binding one Shift leaves the other where it was", () => {
  const keys = rebind(DEFAULT_KEYS, "flip", 1, "ShiftLeft");
  assert.deepEqual(keys.hold, ["KeyC", "ShiftRight"]);
  assert.deepEqual([actionOf(keys, "ShiftLeft"), actionOf(keys, "ShiftRight")], ["flip", "hold"]);
});

test("an action that loses its only key gets one in exchange, or else keeps it", () => {
  const replaced = rebind(DEFAULT_KEYS, "hold", 1, "Space");
  assert.deepEqual([replaced.hold, replaced.drop], [["KeyC", "Space"], ["Shift"]]);
  const added = rebind(DEFAULT_KEYS, "ccw", 1, "Space");
  assert.deepEqual([added.ccw, added.drop], [["Space"], ["KeyZ"]]);
  assert.equal(rebind({ ...DEFAULT_KEYS, flip: [] }, "flip", 0, "Space"), null);
});

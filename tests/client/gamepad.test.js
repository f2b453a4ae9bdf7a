// Reading a gamepad, and rebinding its buttons.

import assert from "node:assert/strict";
import { test } from "node:test";
import { B, DEFAULT_BUTTONS, toggleButton, UP, X } from "../../static/js/input/buttons.js";
import { inputsOf } from "../../static/js/input/gamepad.js";

test("axes count only in the standard layout", () => {
  const pad = { buttons: [{ pressed: false }, { pressed: true }], axes: [0, 1] };
  assert.deepEqual(inputsOf({ ...pad, mapping: "standard" }), [1, "down"]);
  assert.deepEqual(inputsOf({ ...pad, mapping: "" }), [1]);
});

test("a button moves to another action, and leaves one that has it", () => {
  const moved = toggleButton(DEFAULT_BUTTONS, "flip", X);
  assert.deepEqual([moved.flip, moved.cw], [[X], [B]]);
  assert.deepEqual(toggleButton(moved, "flip", X).flip, []);
});

test("an action that loses its only button gets one in exchange, or else keeps it", () => {
  const swapped = toggleButton(DEFAULT_BUTTONS, "cw", UP);
  assert.deepEqual([swapped.cw, swapped.drop], [[X, UP], [B]]);
  assert.equal(toggleButton(DEFAULT_BUTTONS, "flip", UP), null);
});

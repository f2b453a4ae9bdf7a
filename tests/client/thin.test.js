// Held keys in the thin client, whose replies come late.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Handling } from "../../static/js/input/handling.js";
import { DEFAULT_SETTINGS } from "../../static/js/saved/settings.js";
import { ThinGame } from "../../static/js/session/thin.js";

globalThis.location = new URL("http://test/");

/** An O that is `drop` rows above the floor. */
const at = (drop, x = 4) => ({ live: [1, 0, x, 19 - drop, drop] });
const NEW_PIECE = { ...at(18), next: 1 };

function thin(first, timing = {}) {
  const handling = new Handling(() => ({ ...DEFAULT_SETTINGS, ...timing }));
  const [sent, socket] = [[], new EventTarget()];
  Object.assign(socket, { readyState: 1, send: (key) => sent.push(key) });
  globalThis.WebSocket = Object.assign(new Proxy(class {}, { construct: () => socket }), {
    OPEN: 1,
  });
  let now = 0;
  const run = (action) => {
    action(now);
    handling.settle(now);
  };
  const listener = { driver: { run }, onMessage() {}, onRoundTrip() {} };
  const game = new ThinGame(new URL("http://test/ws"), listener);
  const reply = (data) =>
    socket.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(data) }));
  socket.dispatchEvent(new Event("open"));
  reply({ ...first, next: 1 });
  handling.start(game, now);
  const sentBy = (time) => {
    now = time;
    handling.catchUp(now);
    return sent.splice(0).length;
  };
  return { handling, reply, sentBy };
}

test("in classic a held soft drop locks one piece and leaves the next, however late the replies", () => {
  const { handling, reply, sentBy } = thin(at(3));
  handling.press("s", "down", 0);
  assert.equal(sentBy(2000), 3);
  for (const drop of [2, 1, 0]) reply(at(drop));
  assert.equal(sentBy(4000), 1);
  reply(NEW_PIECE);
  assert.equal(sentBy(9000), 0);
});

test("a rate of 0 goes to the wall once for each piece", () => {
  const { handling, reply, sentBy } = thin(at(18), { rate: 0 });
  handling.press("a", "left", 0);
  assert.equal(sentBy(200), 4);
  for (const message of [at(18, 3), at(18, 2), at(18, 1), at(18, 0), at(17, 0)]) reply(message);
  assert.equal(sentBy(400), 0);
  reply(NEW_PIECE);
  assert.equal(sentBy(400), 4);
});

test("a modern soft drop that was pressed on the ground goes on once the piece leaves its ledge", () => {
  const { handling, reply, sentBy } = thin({ ...at(0), facing: 0 });
  handling.press("s", "down", 0);
  assert.equal(sentBy(100), 1);
  reply({ live: [1, 0, 3, 19, 1] });
  assert.equal(sentBy(200), 1);
});

/** Presses keys, takes replies, and says whether a hard drop is then sent. */
function dropsAfter(first, moves, replies) {
  const { handling, reply, sentBy } = thin(first);
  for (const move of moves) {
    handling.press("key", move, 0);
    handling.release("key", 0);
  }
  for (const message of replies) reply(message);
  sentBy(0);
  handling.press("space", "drop", 0);
  return sentBy(0) === 1;
}

test("the drop guard follows only a piece that locked by itself, however many keys await replies", () => {
  const lock = { ...NEW_PIECE, board: Array(20).fill(0) };
  for (const [first, moves, replies] of [
    [at(18), [], []],
    [at(18), ["drop"], [lock]],
    [at(18), ["drop", "drop", "drop"], [lock, lock, lock]],
    [at(0), ["down", "drop"], [lock, lock]],
    [at(0), ["drop", "down"], [lock, at(17)]],
    [{ ...at(18), facing: 0 }, ["hold", "drop"], [NEW_PIECE, lock]],
    [{ ...at(18), facing: 0 }, ["drop", "hold"], [lock, NEW_PIECE]],
    [{ ...at(18), facing: 0, can_hold: false }, ["hold"], []],
  ]) {
    assert.equal(dropsAfter(first, moves, replies), true, `${moves}`);
    assert.equal(dropsAfter(first, moves, [...replies, lock]), false, `${moves}, then gravity`);
  }
});

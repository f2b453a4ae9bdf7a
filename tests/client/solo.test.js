// A solo game whose link drops, whose server restarts, or whose page is reloaded.

import assert from "node:assert/strict";
import { test } from "node:test";
import { keepRunningGame, takeRunningGame } from "../../static/js/saved/running-game.js";
import { FIRST, openPage, play, SHUTDOWN, TOKEN, wordsOf } from "./session.js";

test("two seconds of silence bring the notice, and an answer on the same socket ends it", async (t) => {
  const page = await play(t);
  const { network } = page;
  await network.wait(1900);
  assert.equal(page.state, "playing up");
  await network.wait(200);
  assert.equal(page.state, "playing down");
  page.press("left");
  await network.wait(1000);
  network.socket.say({ ack: 1, at: 2100, clock: 3100 });
  assert.deepEqual([page.state, wordsOf(network.socket)], ["playing up", "left@2100"]);
  assert.equal(network.sockets.length, 1);
});

test("a new socket gets the keys that the server lacks, and the old one no close frame", async (t) => {
  const page = await play(t);
  const { network, session } = page;
  page.press("left drop");
  await network.wait(2500);
  page.press("right");
  await page.comeBack({ ack: 1 });
  const [old, fresh] = network.sockets;
  assert.equal(fresh.url, `ws://test/ws?rejoin=${TOKEN}`);
  assert.equal(wordsOf(fresh), "synced drop@0 right@2500");
  assert.deepEqual([old.isClosedByPage, session.snapshot.corrections], [false, 0]);
  old.end(4000);
  await network.wait();
  assert.equal(page.state, "playing up");
});

test("a game that ends in an outage is delivered, also once the next has begun", async (t) => {
  const page = await play(t);
  const { network, session } = page;
  network.socket.end();
  await network.wait();
  page.topOut();
  assert.deepEqual([page.state, session.ended], ["over down", null]);
  session.confirm();
  await network.wait();
  network.socket.end();
  await network.wait();
  assert.equal(page.state, "failed unreachable");

  await page.comeBack();
  assert.match(wordsOf(network.socket), /^synced (drop@0 )+sync$/);
  network.socket.say({ ack: 5, event: "gameover" });
  assert.deepEqual([page.state, network.socket.isClosedByPage], ["failed unreachable", true]);
});

test("a game that is left in an outage is paused, so that the wait is not slow play", async (t) => {
  const page = await play(t);
  const { network, session } = page;
  page.press("drop");
  network.socket.end();
  await network.wait(100);
  session.leave();
  await page.comeBack();
  assert.equal(wordsOf(network.socket), "synced drop@0 pause@0 sync");
  assert.equal(network.socket.isClosedByPage, false);
  network.socket.say({ sync: 1 });
  assert.deepEqual([page.state, network.socket.isClosedByPage], ["start up", true]);
});

test("a game goes on after a restart, even a slow one to another engine", async (t) => {
  const page = await play(t);
  const { network, session } = page;
  network.socket.end(...SHUTDOWN);
  await network.wait(60_000);
  page.topOut();
  assert.equal(page.state, "over stopped");
  network.answerWith(404);
  await network.wait(3000);
  await page.comeBack({ engine: "another", snapshot: Array(400).fill(0) });
  assert.match(wordsOf(network.socket), /^synced( drop@60000)+$/);
  const { score } = session.snapshot.game;
  network.socket.say({ ack: 5, event: "gameover", score });
  assert.deepEqual([page.state, session.ended], ["over up", { id: FIRST.id, token: TOKEN }]);
});

for (const record of [null, { event: "aborted", score: 4, ms: 900 }]) {
  test(`a game that no server knows plays on, and learns what was kept: ${record?.event}`, async (t) => {
    const page = await play(t);
    const { network, session } = page;
    network.socket.end();
    page.endOnServer(record, 404);
    await network.wait(5500);
    assert.deepEqual([page.state, session.snapshot.kept], ["playing gone", record ?? "nothing"]);
    page.topOut();
    assert.deepEqual([page.state, session.ended !== null], ["over gone", record !== null]);
  });
}

test("a spent token confirms an end whose last message was lost", async (t) => {
  const page = await play(t);
  page.topOut();
  page.network.socket.end();
  page.endOnServer(null, 410, { "Tetris-Event": "gameover" });
  await page.network.wait(100);
  assert.deepEqual([page.state, page.session.ended?.id], ["over up", FIRST.id]);
});

test("the end card outlasts the server", async (t) => {
  for (const query of ["", "timed=off"]) {
    await t.test(query, async (t) => {
      const page = await play(t, query);
      page.network.socket.say({ ack: 0, event: "gameover" });
      page.network.socket.end();
      await page.network.wait(3000);
      assert.deepEqual([page.state, page.network.sockets.length], ["over up", 1]);
    });
  }
});

test("a game that another tab has taken is not taken back", async (t) => {
  const page = await play(t);
  page.network.answerWith(426);
  page.network.socket.end(4000);
  await page.network.wait(3000);
  assert.deepEqual([page.state, page.network.sockets.length], ["failed replaced", 1]);
});

test("a game that the page's own late socket has taken is taken back", async (t) => {
  const page = await play(t);
  page.network.answerWith(426);
  page.network.socket.end();
  await page.network.wait(3500);
  await page.comeBack();
  page.network.socket.end(4000);
  await page.comeBack();
  assert.deepEqual([page.state, page.network.sockets.length], ["playing up", 4]);
});

test("after a reload the game is paused from where the server has it", async (t) => {
  const page = openPage(t);
  const { network, session } = page;
  const returns = [];
  await session.rejoin(new URLSearchParams(), TOKEN, (isBack) => returns.push(isBack));
  network.socket.end();
  await page.comeBack({ clock: 90_000 });
  assert.deepEqual([page.state, returns], ["paused up", [true]]);
  assert.ok(session.snapshot.hasReturned && session.snapshot.wasPaused);
  await network.wait(500);
  session.confirm();
  await network.wait(100);
  assert.equal(wordsOf(network.socket), "synced pause@0 resume@0");
  assert.deepEqual([page.state, session.snapshot.hasReturned], ["playing up", false]);
});

for (const status of [404, 410]) {
  test(`after a reload a token that gets ${status} leads on at once`, async (t) => {
    const page = openPage(t);
    const returns = [];
    page.network.answerWith(status);
    await page.session.rejoin(new URLSearchParams(), TOKEN, (isBack) => returns.push(isBack));
    page.network.socket.end();
    await page.network.wait(100);
    assert.deepEqual([page.state, returns], ["start up", [false]]);
  });
}

test("a game that the tab has gone on from is ended at once", (t) => {
  const { network, session } = openPage(t);
  session.giveUp(TOKEN);
  network.socket.say(FIRST);
  assert.ok(network.socket.url.endsWith(TOKEN) && network.socket.isClosedByPage);
  assert.equal(session.snapshot.phase, "start");
});

test("the tab keeps a running game as version 1, and no state of its storage is an error", async (t) => {
  const VERSION_1 = `{"version":1,"address":"http://test/","parameters":"goal=40","token":"${TOKEN}"}`;
  const { session } = await play(t, "goal=40");
  keepRunningGame(session.snapshot);
  assert.equal(takeRunningGame(), null);

  const items = new Map();
  globalThis.sessionStorage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  };
  keepRunningGame(session.snapshot);
  assert.equal(items.get("tetris-game"), VERSION_1);
  const game = { address: "http://test/", parameters: "goal=40", token: TOKEN };
  assert.deepEqual([takeRunningGame(), takeRunningGame()], [game, null]);
  for (const text of ["{", "null", VERSION_1.replace(":1", ":2"), VERSION_1.replace("7c", "&")]) {
    items.set("tetris-game", text);
    assert.equal(takeRunningGame(), null);
  }
  keepRunningGame(session.snapshot);
  keepRunningGame({ ...session.snapshot, phase: "over" });
  assert.equal(items.size, 0);
});

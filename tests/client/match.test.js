// A match, or the wait for one, whose link drops or whose page is reloaded.

import assert from "node:assert/strict";
import { test } from "node:test";
import { outcomeOf } from "../../static/js/ui/outcome.js";
import { FIRST, openPage, play, SHUTDOWN, TOKEN, wordsOf } from "./session.js";

test("a wait asks for its room again after a cut, and can be left in a stall", async (t) => {
  const page = openPage(t);
  const { network, session } = page;
  await page.start("room=r");
  network.socket.say({ waiting: true });
  network.socket.end();
  await network.wait(1000);
  assert.equal(page.state, "waiting down");
  network.answerWith(426);
  await network.wait(200);
  network.socket.say({ waiting: true });
  assert.deepEqual([page.state, network.sockets[1].url], ["waiting up", network.sockets[0].url]);

  await network.wait(2500);
  assert.equal(page.state, "waiting down");
  session.leave();
  await network.wait(5000);
  assert.equal(page.state, "start up");
  assert.ok(network.sockets.every((socket) => socket.isClosedByPage));
});

test("a wait that is refused on its return says why", async (t) => {
  const page = openPage(t);
  await page.start("room=r");
  page.network.socket.say({ waiting: true });
  page.network.answerWith(429, { "Content-Type": "text/plain" }, "too many\n");
  page.network.socket.end();
  await page.network.wait(200);
  assert.deepEqual(page.session.snapshot.failure, { kind: "busy", reason: "too many" });
});

test("a wait in a party keeps its socket through a silence, and ends with a bare event", async (t) => {
  const page = openPage(t);
  await page.start("party=KT7M2X");
  page.network.answerWith(426);
  page.network.socket.say({ countdown: 3 });
  await page.network.wait(9000);
  assert.equal(page.state, "countdown up");
  page.network.socket.say({ event: "aborted" });
  await page.network.wait(20_000);
  assert.deepEqual([page.state, page.network.sockets.length], ["over up", 1]);
});

test("a short cut loses no key", async (t) => {
  const page = await play(t, "room=r");
  page.network.socket.end();
  page.press("left drop");
  await page.network.wait(2000);
  assert.equal(page.state, "playing down");
  await page.comeBack();
  assert.equal(wordsOf(page.network.socket), "synced left@0 drop@0");
  assert.deepEqual([page.state, page.session.snapshot.corrections], ["playing up", 0]);
});

test("a piece that the server has moved counts as a correction", async (t) => {
  const page = openPage(t);
  await page.start("room=r");
  page.network.socket.say({ ...FIRST, setup: "tiles=I" });
  page.network.socket.say({ ack: 0, at: 0, clock: 3000 });
  assert.equal(page.session.snapshot.corrections, 1);
});

test("after twenty seconds away the result is not known, until the server says", async (t) => {
  const page = await play(t, "room=r");
  page.network.socket.end();
  await page.network.wait(19_900);
  assert.equal(page.state, "playing down");
  await page.network.wait(200);
  assert.equal(page.state, "cut-off down");
  page.endOnServer(null, 410, { "Tetris-Event": "left" });
  await page.network.wait(1100);
  assert.deepEqual([page.state, page.session.snapshot.game.event], ["over up", "left"]);
  assert.equal(outcomeOf(page.session.snapshot, null).title, "You were away too long");
});

test("an opponent who never came back has dropped out", async (t) => {
  const { network, session } = await play(t, "room=r");
  network.socket.say({ other: { reconnecting: true } });
  network.socket.say({ ack: 0, at: 20_000, event: "opponent-left" });
  assert.equal(outcomeOf(session.snapshot, null).title, "Your opponent dropped out");
});

test("a match that ended during a cut shows the server's figures", async (t) => {
  const page = await play(t, "room=r");
  page.network.socket.end();
  await page.network.wait(9000);
  const record = { event: "win", ms: 1234, pieces: 2, score: 8, lines: 0 };
  page.endOnServer(record, 410, { "Tetris-Event": "win" });
  await page.network.wait(1100);
  const { game, pace } = page.session.snapshot;
  assert.deepEqual([game.event, game.score, pace.elapsed(performance.now())], ["win", 8, 1234]);
});

test("a match that is lost with its server says so", async (t) => {
  const page = await play(t, "room=r");
  page.network.socket.end();
  page.endOnServer(null, 404);
  await page.network.wait(5500);
  assert.equal(page.state, "failed unrecorded");
});

for (const query of ["room=r", "timed=off"]) {
  test(`a shutdown ends ${query}`, async (t) => {
    const page = await play(t, query);
    page.network.socket.end(...SHUTDOWN);
    await page.network.wait();
    assert.equal(page.state, "failed shutdown");
  });
}

test("leaving sends a close frame at once", async (t) => {
  const { session, network } = await play(t, "room=r");
  session.leave();
  assert.equal(network.socket.isClosedByPage, true);
});

test("after a reload a match plays on from the server's clock", async (t) => {
  const page = openPage(t);
  await page.session.rejoin(new URLSearchParams("bot=easy"), TOKEN, () => {});
  page.network.socket.say({ ...FIRST, at: 4000, clock: 5000, snapshot: [] });
  page.press("left");
  await page.network.wait(1000);
  assert.deepEqual([page.state, wordsOf(page.network.socket)], ["playing up", "synced left@5000"]);
});

for (const [status, type, kind, reason] of [
  [400, "text/plain", "refused", "why"],
  [403, "text/plain", "refused", "why"],
  [429, "text/plain", "busy", "why"],
  [503, "text/plain", "busy", "why"],
  [503, "text/html", "busy", ""],
  [426, "text/plain", "unreachable", undefined],
]) {
  test(`a first socket that gets ${status} as ${type} is explained, and not tried again`, async (t) => {
    const { network, session, start } = openPage(t);
    network.answerWith(status, { "Content-Type": type }, "why\n");
    await start("room=r");
    network.socket.end();
    await network.wait(1000);
    const { failure } = session.snapshot;
    assert.deepEqual([failure.kind, failure.reason, network.sockets.length], [kind, reason, 1]);
  });
}

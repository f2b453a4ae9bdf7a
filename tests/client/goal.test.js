// What the page makes of each goal: its contest, its figures, its bests and its results.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CONTESTS } from "../../static/js/model/generated/contests.js";
import { clockOf, rowsDone, rowsFigure } from "../../static/js/model/goal.js";
import { modeOf } from "../../static/js/model/mode.js";
import { Pace } from "../../static/js/model/pace.js";
import { formatOutcome } from "../../static/js/model/results.js";
import { GARBAGE } from "../../static/js/model/shapes.js";
import { fold, NO_GAME } from "../../static/js/model/state.js";
import { readLink } from "../../static/js/net/link.js";
import { Bests } from "../../static/js/saved/bests.js";
import { Store } from "../../static/js/saved/store.js";
import { cuesOf } from "../../static/js/ui/cues.js";
import { FIRST, openPage } from "./session.js";

const linked = (query) => modeOf(readLink(new URL(`http://test/?${query}`)).parameters);
const RISE = { live: FIRST.live, board: [...Array(19).fill(0), 1], garbage: 1 };

test("each contest's setup is that contest", () => {
  for (const contest of CONTESTS) assert.equal(linked(contest.setup).contest, contest);
});

test("a goal of any size has a best of its own, ranked as its kind is", () => {
  const kinds = ["cheese=5", "seconds=30", "rise=250&level=3", "Cheese=018"].map((query) => {
    const { name, figure, best } = linked(query).contest;
    return `${name} ${best} ${figure}`;
  });
  assert.deepEqual(kinds, [
    "cheese-5 least time",
    "ultra-30 most score",
    "survival-250-level-3 most time",
    "cheese-18 least time",
  ]);
});

test("a goal implies modern rules, and leaves other rules for the server to refuse", () => {
  assert.equal(String(linked("rise=500").parameters), "rise=500&rules=srs");
  assert.equal(String(linked("rules=classic&rise=500").parameters), "rules=classic&rise=500");
});

test("cheese counts only its garbage rows, down to none", () => {
  const { goal } = linked("cheese=18");
  const dug = fold(fold(NO_GAME, { remaining: 11, lines: 9 }), { live: FIRST.live });
  assert.deepEqual(rowsFigure(NO_GAME, goal), ["To dig", "18"]);
  assert.deepEqual([rowsFigure(dug), rowsDone(goal, dug)], [["To dig", "11"], 7]);
  assert.deepEqual(rowsFigure(fold(dug, { remaining: 0 }), goal), ["To dig", "0"]);
});

test("only ultra's clock counts down, and it stops at 0", () => {
  const { goal } = linked("seconds=2");
  assert.deepEqual(clockOf(500, goal), ["Left", 1500]);
  assert.deepEqual(clockOf(2050, goal), ["Left", 0]);
  assert.deepEqual(clockOf(500, linked("rise=1000").goal), ["Time", 500]);
});

test("a row that rises is no piece, and makes no sound", async (t) => {
  const { start, network, session } = openPage(t);
  await start("rules=srs&rise=1000&timed=off");
  for (const message of [FIRST, RISE, { ...RISE, next: 1 }]) network.socket.say(message);
  assert.equal(session.snapshot.pace.pieces, 1);
  assert.deepEqual(cuesOf(session.snapshot, RISE), {});
});

for (const [goal, event] of [
  ["seconds=1", "finished"],
  ["rise=100", "gameover"],
]) {
  test(`the server confirms the end that the clock brings to ${goal}`, async (t) => {
    const page = openPage(t);
    await page.start(`rules=srs&${goal}`);
    page.network.socket.say({ ...FIRST, facing: 0, setup: `rules=srs&tiles=I&${goal}` });
    page.press("drop");
    await page.network.wait(1900);
    page.network.socket.say({ ack: 1, at: 1900, clock: 1900 });
    await page.network.wait(1000);
    const { score } = page.session.snapshot.game;
    assert.deepEqual([page.session.snapshot.phase, score > 0], ["over", true]);
    page.network.socket.say({ event, score, ack: 1 });
    assert.equal(page.state, "over up");
    assert.equal(page.session.ended.id, FIRST.id);
  });
}

test("garbage that has risen above the board is still grey", () => {
  const { above } = fold(NO_GAME, { above: [2, 1], board: Array(20).fill(1), garbage: 21 });
  assert.deepEqual([above[0][9], above[1][9]], [2, GARBAGE]);
});

test("survival's best is the longest time played with no pause, and cheese needs a finish", () => {
  const bests = new Bests(new Store(() => ({ getItem: () => null, setItem() {} })));
  const topOut = (query, ms, wasPaused) => {
    const pace = new Pace();
    pace.finish(ms);
    const game = { ...NO_GAME, extras: true, event: "gameover" };
    return bests.keep({ mode: linked(query), game, pace, wasPaused }).best;
  };
  const runs = [[9000.5], [8000], [9900, true], [9500]];
  assert.deepEqual(
    runs.map((run) => topOut("rise=1000", ...run)),
    [9000, 9000, 9000, 9500],
  );
  assert.equal(topOut("cheese=18", 4000), null);
});

test("a stored game is listed by what it was played for", () => {
  const listed = (goal, event) =>
    formatOutcome({ setup: `rules=srs&seed=1&${goal}`, event, ms: 61_234, lines: 7, score: 900 });
  assert.equal(listed("cheese=18", "finished"), "1:01.234");
  assert.equal(listed("cheese=18", "gameover"), "Unfinished");
  assert.equal(listed("seconds=120", "finished"), "900");
  assert.equal(listed("rise=1000", "gameover"), "1:01.234");
  assert.equal(listed("goal=40", "left"), "7/40 rows");
});

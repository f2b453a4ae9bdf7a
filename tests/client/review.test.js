// The replay page's review: the order of its work, a slip on the board, the graph and a sprint's splits.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boardOf } from "../../static/js/model/position.js";
import { atEvenPace, costliest, splitsOf } from "../../static/js/model/review/sprint.js";
import { Timeline } from "../../static/js/model/review/timeline.js";
import { letterOf } from "../../static/js/model/shapes.js";
import { linkToMoment, momentAt } from "../../static/js/session/replay/bookmark.js";
import { Playback } from "../../static/js/session/replay/playback.js";
import { Lesson } from "../../static/js/session/review/lesson.js";
import { Reviewing } from "../../static/js/session/review/reviewing.js";
import { careless, expert, fileOf, findingsOf, recordingOf, settled } from "./expert.js";

const GAMES = ["seed=1", "rules=srs&seed=2", "seed=3"].map(careless);

test("results come from the first piece on, and the chosen game's before its opponent's", async () => {
  const seen = [];
  const reviewing = new Reviewing(fileOf(...GAMES), expert, () => {
    seen.push([2, 0].map((index) => reviewing.of(index)?.judged));
  });
  reviewing.want([2, 0]);
  await settled();
  assert.deepEqual(seen.slice(0, 2).map(String), ["0,", "1,"]);
  const { locks, judged, slips, mistakes, summary } = reviewing.of(2);
  assert.ok(seen.every(([own, other]) => other === undefined || own === locks.length));
  assert.equal(judged, locks.length);
  assert.equal(mistakes.length, summary.grades.mistake + summary.grades.blunder);
  assert.equal(slips.length, mistakes.length + summary.grades.inaccuracy);
  assert.deepEqual([reviewing.of(0).isDone, reviewing.of(1)], [true, null]);
});

test("work rests while no game is wanted, and is dropped for another game", async () => {
  const reviewing = new Reviewing(fileOf(...GAMES), expert, () => {
    if (reviewing.of(0)?.judged === 1) reviewing.want([]);
  });
  reviewing.want([0]);
  await settled();
  assert.equal(reviewing.of(0).judged, 1);
  reviewing.want([2]);
  await settled();
  assert.deepEqual([reviewing.of(0), reviewing.of(2).isDone], [null, true]);
});

test("a file that the module refuses stops the work, with the reason", async () => {
  const reviewing = new Reviewing('{"version":2,"games":[]}', expert, () => {});
  reviewing.want([0]);
  await settled();
  assert.match(reviewing.failure, /version 2/);
});

test("a lesson compares both placements, plays the expert's line and comes round", async () => {
  const [findings, recording] = [await findingsOf(GAMES[1]), await recordingOf(GAMES[1])];
  const [slip] = findings.mistakes;
  const entered = recording.stateAt(recording.entryOf(slip.piece));
  const lesson = new Lesson(slip, entered);
  const compared = lesson.scene;
  assert.deepEqual([compared.wrong, compared.right], [slip.played, slip.best]);
  assert.deepEqual(boardOf(compared.game), boardOf(entered));
  assert.equal(recording.lockOf(slip.piece).time, slip.t);

  lesson.line = await expert.ask("advise", slip.sight);
  const placed = [];
  for (const { cells, shape } of lesson.line) {
    lesson.turn(1);
    const { game, right, wrong } = lesson.scene;
    placed.push(shape);
    assert.deepEqual([right, wrong], [cells, undefined]);
    assert.ok(cells.every(([x, y]) => !game.rows[y]?.[x]));
    const left = [game.hold || [], game.queue].flat().map(letterOf);
    assert.deepEqual([...placed, ...left].sort(), [...slip.sight.hold, ...slip.sight.tiles].sort());
  }
  lesson.turn(1);
  assert.deepEqual(lesson.scene, compared);
});

test("a piece is shown as such only when the viewer goes to it, and not key by key", async () => {
  const playback = new Playback(await recordingOf(GAMES[0]));
  playback.nextKey();
  assert.equal(playback.pieceShown, null);
  playback.nextPiece();
  assert.equal(playback.pieceShown, 2);
  playback.stopAt(momentAt(playback.recording, 300));
  assert.equal(playback.pieceShown, 3);
  playback.toggle();
  assert.equal(playback.pieceShown, null);
});

test("a link leads back to every moment, also among the keys of one millisecond", async () => {
  const keys = ["left", "drop", "cw", "drop", "right"];
  const inputs = [0, 0, 40, 1700].flatMap((time) => keys.map((key) => [time, key]));
  const recording = await recordingOf({ setup: "rules=srs&tiles=I", inputs });
  const moments = inputs.map((_, count) => recording.afterInput(count));
  for (const moment of [...moments, ...recording.locks, recording.atTime(900), recording.end]) {
    const { t, input } = linkToMoment(recording, moment);
    assert.deepEqual(momentAt(recording, Number(t), input ? Number(input) : undefined), moment);
  }
  assert.deepEqual(linkToMoment(recording, recording.atTime(900)), { t: "900", input: "" });
  assert.deepEqual(momentAt(recording, 900, 2), recording.atTime(900));
  assert.equal(momentAt(recording, 1e30).time, recording.end.time);
});

test("a long game's graph keeps its peaks, its sums and its worst slips in few columns", () => {
  const locks = Array.from({ length: 10_000 }, (_, index) => {
    return { height: index === 4321 ? 19 : 3, sent: 1, received: index % 2 };
  });
  const timeline = new Timeline(locks, (piece) => piece / locks.length);
  const slips = locks.map((_, index) => ({ piece: index + 1, loss: index === 4321 ? 0.9 : 0.15 }));
  assert.deepEqual([timeline.mark(slips), timeline.mark(slips)], [true, false]);
  const { columns, marks } = timeline;
  assert.ok(columns.length + marks.length < 300);
  const sum = (key) => columns.reduce((total, column) => total + column[key], 0);
  assert.deepEqual([sum("sent"), sum("received")], [10_000, 5000]);
  assert.equal(Math.max(...columns.map(({ height }) => height)), 19);
  assert.equal(timeline.markNear(0.432, 0.001).piece, 4322);
  assert.equal(timeline.markNear(2, 0.5), undefined);
});

test("splits end at each tenth row and at the goal, and one lock may end two", () => {
  const locks = [4, 9, 11, 19, 23].map((lines, index) => ({ lines, t: 1000 * (index + 1) }));
  const splits = splitsOf(locks, 22);
  assert.deepEqual(splits, [
    { from: 1, to: 10, piece: 3, ms: 3000 },
    { from: 11, to: 20, piece: 5, ms: 2000 },
    { from: 21, to: 22, piece: 5, ms: 0 },
  ]);
  assert.deepEqual(atEvenPace(splits, 22, 2200), [1000, 1000, 200]);
  assert.equal(splitsOf(locks, 40).length, 2);
  const faults = [0, 1, 3, 0, 1].map((faults) => ({ faults }));
  assert.deepEqual(
    costliest(faults, "faults", 6).map(({ piece }) => piece),
    [3, 2, 5],
  );
});

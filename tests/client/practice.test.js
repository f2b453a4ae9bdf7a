// Practice: its address, undo and redo, grey cells and waiting rows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { painted } from "../../static/js/model/picture.js";
import { boardOf, queryOf } from "../../static/js/model/position.js";
import { BadPosition, stepAt, stepWithIncoming } from "../../static/js/session/practice/step.js";
import { dice, play, playAtRandom, practiceAt } from "./practising.js";

const WELL = "XXXXXXXXX.";
const I_IN_WELL = "cw right right right right drop";

test("an address is read as /ws reads it, and written in its shortest form", () => {
  const { position } = practiceAt("Board=........../t%23x.......&tiles=[3, 2]&hold=4").step;
  assert.equal(queryOf(position), "board=TXX.......&hold=L&tiles=TI");
  const { tiles, gravity } = practiceAt("").step.position;
  assert.deepEqual([[...tiles.slice(-7)].sort().join(""), gravity], ["IJLOSTZ", false]);
  assert.equal(practiceAt("seed=5").step.position.tiles, practiceAt("seed=5").step.position.tiles);
});

test("a bad address gets the reason", () => {
  for (const [query, reason] of [
    ["board=XXXXXXXXXX/XX", /bad board: row 2 does not have 10 cells/],
    ["tiles=TQ", /bad tiles: 'q' is not a shape/],
    [`tiles=${"T".repeat(2001)}`, /more than 2,000/],
    ["incoming=XXXXXXXXXX", /bad incoming: row 1 is full/],
    ["rules=classic&hold=T", /only with rules=srs/],
    ["hold=T&hold=I", /hold is repeated/],
    ["queue=T", /“queue” is none of board, tiles/],
  ]) {
    assert.throws(
      () => practiceAt(query),
      (error) => error instanceof BadPosition && reason.test(error.message),
      query,
    );
  }
});

test("undo and redo pass through every piece, and each address opens the same position", () => {
  const seen = ({ rows, above, live, next, queue, hold, incoming }) => [
    rows,
    above,
    live,
    next,
    queue,
    hold,
    incoming,
  ];
  for (let seed = 1; seed <= 20; seed++) {
    const rules = seed % 4 ? "srs" : "classic";
    const practice = practiceAt(`rules=${rules}&seed=${seed}&board=X..XXXXXXX&incoming=${WELL}`);
    const roll = dice(seed);
    const games = [practice.game];
    while (games.length < 8) {
      playAtRandom(practice, roll, 1);
      if (practice.game.event) practice.undo();
      else games.push(practice.game);
    }
    for (const game of [...games].reverse()) {
      assert.deepEqual([seen(practice.game), practice.game.score], [seen(game), game.score]);
      assert.deepEqual(seen(practiceAt(queryOf(practice.step.position)).game), seen(game));
      practice.undo();
    }
    assert.equal(practice.canUndo, false);
    for (const game of games.slice(1)) {
      practice.redo();
      assert.deepEqual(seen(practice.game), seen(game));
    }
  }
});

test("a long practice can be undone to its start", () => {
  const practice = practiceAt("tiles=O");
  const row = [4, 2, 0, -2, -4].map(
    (by) => `${(by > 0 ? "left " : "right ").repeat(Math.abs(by))}drop`,
  );
  for (let rows = 0; rows < 100; rows++) play(practice, row.join(" "));
  assert.deepEqual([practice.game.lines, practice.steps.length], [200, 501]);
  practice.restart();
  assert.deepEqual([practice.game.lines, practice.canUndo, practice.canRedo], [0, false, true]);
});

test("a hold is undone first, and a new piece ends what could be redone", () => {
  const practice = practiceAt("tiles=OIT");
  play(practice, "drop hold");
  practice.undo();
  assert.deepEqual([practice.game.hold, practice.step.position.tiles], [0, "ITO"]);
  practice.undo();
  assert.equal(queryOf(play(practice, "hold drop")), "board=...IIII...&hold=O&tiles=TOI");
  assert.equal(practice.canRedo, false);
});

test("grey stays with its cells through a clear and a rise", () => {
  const practice = practiceAt(`board=OX......../${WELL}/XO.XXXXXX.&tiles=IO&incoming=.XXXXXXXXX`);
  const cleared = [".........I", "OX.......I", "XO.XXXXXXI"];
  assert.deepEqual(play(practice, I_IN_WELL).board, cleared);
  const { board, incoming } = play(practice, "drop");
  assert.deepEqual(board, ["....OO...I", "OX..OO...I", "XO.XXXXXXI", ".XXXXXXXXX"]);
  assert.deepEqual([boardOf(practice.game), incoming], [board, []]);
});

test("an attack cancels the oldest rows, with a back-to-back from before they came", () => {
  const practice = practiceAt(`board=${Array(9).fill(WELL).join("/")}&tiles=I`);
  play(practice, I_IN_WELL);
  practice.add(stepWithIncoming(practice.step, [...Array(5).fill(WELL), ".XXXXXXXXX"]));
  const { board, incoming } = play(practice, I_IN_WELL);
  assert.deepEqual([board, incoming], [[WELL], [".XXXXXXXXX"]]);
  assert.throws(() => stepWithIncoming(practice.step, Array(40).fill(WELL)), /at most 40/);
});

test("a row that is painted full shows until a key is pressed", () => {
  const practice = practiceAt(`board=T........./${WELL}&tiles=O`);
  const { position } = practice.step;
  const board = painted(position.board, [{ x: 9, y: 19 }], "S");
  practice.add(stepAt({ ...position, board }, "edited"));
  assert.deepEqual(boardOf(practice.game), ["T.........", "XXXXXXXXXS"]);
  assert.deepEqual(play(practice, "drop").board, ["....OO....", "T...OO...."]);
});

test("gravity waits for a key, and goes on from where an undo left it", (t) => {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const wait = (ms) => {
    now += ms;
    t.mock.timers.tick(ms);
  };
  const practice = practiceAt("tiles=O&gravity=on");
  const top = practice.game.live.y;
  wait(5000);
  assert.equal(practice.game.live.y, top);
  play(practice, "left");
  wait(21_000);
  assert.deepEqual(practice.step.position.board, ["...OO.....", "...OO....."]);
  play(practice, "drop");
  practice.undo();
  wait(60_000);
  play(practice, "right");
  wait(2000);
  assert.equal(practice.game.live.y, top + 2);
  practice.stop();
});

// The expert in practice: "Try again", the link that holds its mistakes, and hints.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boardOf } from "../../static/js/model/position.js";
import { fragmentOf, readPuzzles } from "../../static/js/model/review/puzzles.js";
import { Drill, stepOfPuzzle } from "../../static/js/session/practice/drill.js";
import { adviceInWords, Hint } from "../../static/js/session/practice/hint.js";
import { careless, expert, findingsOf, recordingOf, settled } from "./expert.js";
import { play, practiceAt } from "./practising.js";

/** The O would clear two rows where it enters. One column to the right, it covers ten holes. */
const BLUNDER = `gravity=off&tiles=O&board=${Array(10).fill("JJJJ..JJJJ").join("/")}`;
const WRONG = "right drop";

async function setOf(game) {
  const puzzles = (await findingsOf(game)).puzzles(await recordingOf(game));
  return { puzzles, game: "", done: 0, found: 0 };
}

async function drillOf(rules) {
  const inputs = WRONG.split(" ").map((key) => [100, key]);
  const set = await setOf({ setup: `rules=${rules}&${BLUNDER}`, inputs });
  set.puzzles = Array(3).fill(set.puzzles[0]);
  const practice = practiceAt("", (before, message) => drill.notice(before, message));
  const drill = new Drill(set, practice, expert, () => {});
  drill.retry();
  const attempt = async (moves) => {
    play(practice, moves);
    await settled();
    return drill.attempt.judgement;
  };
  return { drill, practice, attempt };
}

for (const rules of ["classic", "srs"]) {
  test(`under ${rules} rules only a move that was found without the solution counts`, async () => {
    const { drill, practice, attempt } = await drillOf(rules);
    const { reason, accepted } = await attempt(WRONG);
    assert.deepEqual([accepted, reason], [false, drill.puzzle.reason]);
    const judged = practice.step;
    await attempt("drop");
    assert.equal(practice.step, judged);
    drill.retry();
    assert.equal((await attempt("drop")).accepted, true);
    drill.next();

    await drill.showSolution();
    assert.deepEqual(drill.scene.right.map(([x]) => x).sort(), [4, 4, 5, 5]);
    assert.equal((await attempt("drop")).accepted, true);
    drill.next();
    assert.equal(drill.solution, null);
    drill.next();
    assert.deepEqual([drill.isOver, drill.set.found], [true, 1]);
    drill.next();
    assert.deepEqual([drill.set.done, drill.set.found], [0, 0]);
  });
}

test("an answer that comes after a skip is not the next puzzle's", async () => {
  const { drill, practice } = await drillOf("srs");
  play(practice, "drop");
  drill.next();
  await settled();
  assert.deepEqual(drill.attempt, {});
  drill.next();
  assert.equal(drill.set.found, 0);
});

test("each puzzle has the board, the pieces and the waiting rows of its moment", async () => {
  const game = careless("rules=srs&seed=5");
  game.inputs.unshift([0, "hold"]);
  game.inputs.splice(2, 0, [150, [0o1111011111]]);
  const [findings, recording] = [await findingsOf(game), await recordingOf(game)];
  const puzzles = findings.puzzles(recording);
  assert.ok(puzzles.length > 0);
  for (const [index, { piece }] of findings.worst.entries()) {
    const then = recording.stateAt(recording.entryOf(piece));
    const practice = practiceAt("");
    practice.add(stepOfPuzzle(puzzles[index]));
    const seen = (game) => [boardOf(game), game.live.shape, game.queue, game.hold];
    assert.deepEqual(seen(practice.game), seen(then));
    assert.equal(practice.game.incoming, puzzles[index].sight.incoming);
    assert.equal(
      practice.step.position.tiles.slice(1),
      recording.comingAt(recording.entryOf(piece), 6),
    );
  }
});

test("a link holds its puzzles whole, and one that is cut or altered is refused", async () => {
  const set = { ...(await setOf(careless("seed=1"))), game: "a".repeat(16), done: 1, found: 1 };
  const fragment = fragmentOf(set);
  assert.deepEqual(readPuzzles(fragment), set);
  for (let end = 0; end < fragment.length; end++) {
    assert.equal(readPuzzles(fragment.slice(0, end)), null);
  }
  const [puzzle] = set.puzzles;
  const puzzles = [null, { ...puzzle, sight: 1 }, { ...puzzle, played: [1, 2, 3, 4] }];
  const changes = [{ done: 9 }, { found: 2 }, { done: "x" }, { puzzles: "ab" }];
  for (const change of [...changes, ...puzzles.map((each) => ({ puzzles: [each] }))]) {
    assert.equal(readPuzzles(fragmentOf({ ...set, ...change })), null);
  }
});

test("a hint outlasts the hold that it asks for, and goes with its piece", async () => {
  const practice = practiceAt(`tiles=SIZZSS&board=${Array(14).fill("JJJJJJJJJ.").join("/")}`);
  const hint = new Hint(practice, expert);
  assert.equal(await hint.ask(), "Hint: hold, then place the I.");
  const { right } = hint.scene;
  play(practice, "hold");
  assert.deepEqual(hint.scene.right, right);
  assert.equal(await hint.ask(), "Hint: place the I on the ticks.");
  const late = hint.ask();
  play(practice, "drop");
  assert.deepEqual([await late, hint.scene], ["", null]);
});

test("a hint knows the streak, and sees a painted full row as gone", async () => {
  const practice = practiceAt(`tiles=I&board=XXXXXXXXXX${"/JJJJJJJJJ.".repeat(5)}`);
  const sights = [];
  const listen = async (_, sight) => {
    sights.push(sight);
    return [];
  };
  const hint = new Hint(practice, { ask: listen });
  await hint.ask();
  assert.equal(sights[0].board, boardOf(practice.game).join("/"));
  play(practice, "cw right right right right drop");
  await hint.ask();
  assert.deepEqual([sights[1].board, sights[1].b2b, sights[1].combo], ["JJJJJJJJJ.", true, 1]);
});

test("a placement under an overhang is called a tuck", () => {
  const flat = (y) => [0, 1, 2, 3].map((x) => [x, y]);
  const words = (y) =>
    adviceInWords({ shape: "I", cells: flat(y), board: "JJ......../.........." });
  assert.deepEqual([19, 17].map(words), [
    "tuck the I in on the ticks.",
    "place the I on the ticks.",
  ]);
});

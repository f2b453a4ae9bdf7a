// Fumen, with the `tetris-fumen` package as a second opinion.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { BadFumen, DIGITS } from "../../static/js/model/fumen/format.js";
import { readQuiz } from "../../static/js/model/fumen/quiz.js";
import { readFumen } from "../../static/js/model/fumen/read.js";
import { writeFumen } from "../../static/js/model/fumen/write.js";
import { queryOf, trimmed } from "../../static/js/model/position.js";
import { pagesOfSteps, stepOfPage } from "../../static/js/session/practice/pages.js";
import { dice, playAtRandom, practiceAt } from "./practising.js";

const require = createRequire(new URL("../../.tools/", import.meta.url));
const { decoder, encoder, Field } = require("tetris-fumen");

const ROTATIONS = ["spawn", "right", "reverse", "left"];
const inOrder = (cells) => [...cells].sort((a, b) => a.y - b.y || a.x - b.x);

/** The other reader's pages, in our form. */
function secondOpinion(text) {
  return decoder.decode(text).map((page) => {
    const { field, operation, comment, flags } = page;
    const rows = field.str({ reduced: false }).replaceAll("_", ".").split("\n");
    const cells =
      operation &&
      page
        .mino()
        .positions()
        .map(({ x, y }) => ({ x, y: 19 - y }));
    const piece = operation
      ? {
          letter: operation.type,
          facing: ROTATIONS.indexOf(operation.rotation),
          cells: inOrder(cells),
        }
      : null;
    const { lock, rise, mirror } = flags;
    return {
      board: trimmed(rows.slice(0, 23)),
      garbage: rows[23],
      piece,
      comment,
      lock,
      rise,
      mirror,
    };
  });
}

function randomFumen(roll) {
  const row = () => Array.from({ length: 10 }, () => "_IOTLJSZXX"[roll(10)]).join("");
  const field = () => Field.create(Array.from({ length: roll(24) }, row).join(""), row());
  const comments = [
    "",
    "100% テト譜 😀 <b>",
    "#Q=[](T)IOLJSZTIOLJSZ",
    "#Q=[S](Z)TIOLJSZTIOLJ;done",
  ];
  const pages = Array.from({ length: 1 + roll(10) }, () => ({
    field: roll(3) ? undefined : field(),
    operation: roll(5)
      ? { type: "IOTLJSZ"[roll(7)], rotation: ROTATIONS[roll(4)], x: 2 + roll(6), y: 2 + roll(19) }
      : undefined,
    comment: roll(4) ? undefined : comments[roll(4)],
    flags: { lock: roll(4) > 0, rise: roll(4) === 0, mirror: roll(4) === 0 },
  }));
  return encoder.encode(pages);
}

test("random fumens read as they do elsewhere, and are written back the same", () => {
  const roll = dice(1);
  for (let round = 0; round < 200; round++) {
    const text = randomFumen(roll);
    const pages = readFumen(text);
    assert.deepEqual(pages, secondOpinion(text), text);
    assert.deepEqual(secondOpinion(writeFumen(pages)), pages, text);
  }
});

test("the moves of a practice open elsewhere, and here with their queue and hold", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const rules = seed % 4 ? "srs" : "classic";
    const practice = practiceAt(`rules=${rules}&seed=${seed}&board=X..XXXXXXX&incoming=XXXX.XXXXX`);
    playAtRandom(practice, dice(seed), 6);
    const text = writeFumen(pagesOfSteps(practice.steps));
    const pages = secondOpinion(text);
    assert.equal(pages.length, 7);
    for (const [index, { position }] of practice.steps.entries()) {
      const placed = practice.steps[index + 1]?.placed;
      assert.deepEqual(pages[index].piece?.cells, placed && inOrder(placed.cells));
      const { board, hold, incoming, tiles } = stepOfPage(readFumen(text), index).position;
      assert.deepEqual([pages[index].board, board], [position.board, position.board]);
      assert.deepEqual([hold, incoming], [position.hold, position.incoming]);
      assert.ok(tiles.length >= 6 && position.tiles.startsWith(tiles));
      assert.equal(readQuiz(pages[index].comment).tiles, tiles);
    }
  }
});

test("a fumen is found in whatever form it is pasted", () => {
  const roll = dice(7);
  let text = "";
  while (!(text.includes("+") && text.includes("/") && text.includes("?")))
    text = randomFumen(roll);
  for (const form of [
    text.replaceAll("?", ""),
    ` ${text.replaceAll("?", "?\r\n")}\n`,
    `https://example.org/fumen/?m${text.slice(1)}#english.js`,
    `https://example.org/?a=1&d=${encodeURIComponent(`d${text.slice(1)}`)}&b=2`,
    encodeURIComponent(encodeURIComponent(`https://example.org/?${text}`)),
    `See [this](https://example.org/?D${text.slice(1)}).`,
    `Try ${text} and tell me!`,
  ]) {
    assert.deepEqual(readFumen(form), readFumen(text), form);
  }
});

test("a page with no quiz deals the pieces that the pages place", () => {
  const operation = (type, x) => ({ type, rotation: "spawn", x, y: 0 });
  const text = encoder.encode([
    { operation: operation("I", 1), flags: { lock: false } },
    { operation: operation("I", 1) },
    { operation: operation("T", 5) },
  ]);
  assert.match(queryOf(stepOfPage(readFumen(text), 0).position), /^tiles=IT\w{210}$/);
  const { position, picture } = stepOfPage(readFumen(text), 2);
  assert.deepEqual([position.board, picture], [["IIII......"], [".....T....", "IIIITTT..."]]);
});

test("what cannot be read or written gets the reason", () => {
  const blank = readFumen("v115@vhAAgH")[0];
  assert.equal(readFumen(writeFumen(Array(2000).fill(blank))).length, 2000);
  for (const [text, reason] of [
    ["hello", /no “v115@”/],
    ["v110@7eAA4G", /version 110/],
    ["v115@", /page 1 is cut short/],
    ["v115@vhBAgHAA", /page 2 is cut short/],
    ["v115@vh*AgH", /holds “\*”/],
    ["v115@AAvhAgH", /page 1 has a cell of no known colour/],
    ["v115@AevhAgH", /page 1 has more cells/],
    ["v115@vhABgH", /piece outside the field/],
    [`v115@${"vhAAgH".repeat(2001)}`, /more than 2,000 pages/],
    [`v115@${"A".repeat(5_000_000)}`, /longer than 500,000/],
  ]) {
    assert.throws(() => readFumen(text), reason);
  }
  assert.throws(() => writeFumen([{ ...blank, board: Array(24).fill("X.........") }]), /23 rows/);
});

test("a damaged fumen either opens or gets a reason", () => {
  const roll = dice(3);
  for (let round = 0; round < 300; round++) {
    const text = randomFumen(roll);
    const at = 5 + roll(text.length - 5);
    try {
      const pages = readFumen(text.slice(0, at) + DIGITS[roll(64)] + text.slice(at + roll(3)));
      assert.ok(stepOfPage(pages, pages.length - 1).position.tiles);
    } catch (error) {
      assert.ok(error instanceof BadFumen, error);
    }
  }
});

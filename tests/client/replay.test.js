// Reading a replay file, moving through it, and starting a game from a position in it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { describeIgnored } from "../../static/js/model/ignored-words.js";
import { BadReplay, readReplay } from "../../static/js/model/replay-file.js";
import { START } from "../../static/js/session/replay/moment.js";
import { Playback } from "../../static/js/session/replay/playback.js";
import { Recording } from "../../static/js/session/replay/recording.js";
import { replays } from "./engine.js";
import { practiceAt } from "./practising.js";

const fileOf = (game) =>
  JSON.stringify({ version: 1, games: [{ setup: "tiles=O", inputs: [], ...game }] }, null, 1);
const read = (content) => readReplay(new Blob([content]), replays);
const recordingOf = (text) => {
  const file = replays.ReplayFile.read(text);
  return new Recording({ play: () => file.play(0) });
};
const playbackOf = (setup, inputs) => new Playback(recordingOf(fileOf({ setup, inputs })));
const atOnce = (keys) => keys.split(" ").map((key) => [0, key]);

test("a file reads the same however an editor or a script has written it", async () => {
  const game = { id: null, name: "Zoë 😀", setup: "?TILES=o", inputs: [[120, " Left "]], more: 1 };
  game.ignored = { count: "odd", Score: [1] };
  const text = `\ufeff${fileOf(game).replaceAll("\n", "\r\n").replace("120", "120.0")}`;
  const wide = () => Buffer.from(text, "utf16le");
  for (const content of [text, wide(), wide().swap16()]) {
    const [first] = await read(content);
    const { setup, inputs } = new Recording(first);
    assert.deepEqual(
      [first.id, first.name, first.ignored, setup, inputs],
      [null, game.name, game.ignored, "tiles=O", [[120, "left"]]],
    );
  }
});

test("a bad file gets one line that names the cause", async () => {
  const input = (...parts) => fileOf({ inputs: [[5, "cw"], parts] });
  for (const [content, cause] of [
    [new Uint8Array((64 << 20) + 1), /over 64 MiB/],
    ["", /not a replay file/],
    ["[\n\nx", /at line 3/],
    ["null", /an object with version and games/],
    ['{"version": 2, "games": 7}', /of version 2/],
    ['{"version": 1, "games": []}', /no game/],
    [fileOf({ setup: "rules=srs" }), /needs seed or tiles/],
    [fileOf({ Result: {} }), /the key "Result", which must be written in lower case/],
    [input(6, Array(1001).fill(1)), /more than 1000 rows/],
    [input(6.5, "cw"), /whole number/],
    [input(6, "ju\nmp"), /"ju\\nmp" is not a key/],
  ]) {
    const error = await read(content).catch((error) => error);
    assert.ok(error instanceof BadReplay, String(cause));
    assert.match(error.message, cause);
    assert.doesNotMatch(error.message, /\n/);
  }
});

test("steps by piece stop at each lock, by a key or by the clock, both ways", () => {
  const playback = playbackOf("tiles=O", [...atOnce("drop left drop"), [9000, "right"]]);
  const walk = (step) =>
    [1, 2, 3, 4].map(() => {
      playback[step]();
      return `${playback.moment.count}@${playback.moment.time}`;
    });
  assert.deepEqual(walk("nextPiece"), ["1@0", "3@0", "3@7500", "4@9000"]);
  assert.deepEqual(walk("previousPiece"), ["3@0", "1@0", "0@0", "0@0"]);
  playback.seek(600);
  assert.deepEqual(walk("previousKey"), ["2@0", "1@0", "0@0", "0@0"]);
  playback.seek(600);
  playback.previousPiece();
  assert.equal(playback.recording.piecesAt(playback.moment), 1);
});

test("words that were no keys are counted and quoted, whatever the file holds", () => {
  assert.equal(
    describeIgnored({ count: 1200, words: ["rotate", "a\u202eb", "😀".repeat(21), 7] }),
    `${(1200).toLocaleString()} words were no keys, and were ignored: “rotate”, “a\\u{202e}b”, “${"😀".repeat(20)}…”.`,
  );
  assert.equal(describeIgnored({ count: 1, words: [] }), "1 word was no key, and was ignored.");
  assert.equal(describeIgnored({ count: 9, words: [..."abcdefghi"] }).match(/“/g).length, 5);
  for (const odd of [undefined, null, 7, { count: 0, words: [] }, { count: 2, words: "ab" }]) {
    assert.equal(describeIgnored(odd), "");
  }
});

test("play goes by time, or by key when a script was too fast to see", () => {
  const slow = playbackOf("tiles=O", [[1000, "left"]]);
  const fast = playbackOf("tiles=O&gravity=off", atOnce("left right left right"));
  for (const playback of [slow, fast]) {
    playback.speed = 0.25;
    playback.toggle();
    for (let frame = 0; frame < 450; frame++) playback.play(2);
  }
  assert.deepEqual(slow.moment, { count: 0, time: 225 });
  assert.deepEqual(fast.moment, { count: 2, time: 0 });
  fast.play(5000);
  assert.deepEqual([fast.moment.count, fast.playing], [4, false]);
});

test("a link gives the board, the held piece and the pieces that the game went on to deal", () => {
  for (const name of ["classic", "srs-rows", "srs-sprint"]) {
    const path = new URL(`../replays/${name}.json`, import.meta.url);
    const recording = recordingOf(readFileSync(path, "utf8"));
    const moments = [START, ...recording.locks.slice(0, -1)];
    assert.ok(moments.length > 5);
    for (const moment of moments) {
      const link = recording.linkAt(moment);
      assert.ok(link.length < 2048);
      const linked = practiceAt(link.replace("practice?", "")).game;
      const seen = ({ rows, above, live, next, queue, hold, level, incoming }) => {
        return { rows, above, shape: live.shape, next, queue, hold, level, incoming };
      };
      assert.deepEqual(seen(linked), seen(recording.stateAt(moment)));
    }
  }
});

test("a link keeps cells above the board, and a game that began with a held piece", () => {
  const board = Array(22).fill("T.........").join("/");
  const setup = `rules=srs&board=${board}&tiles=OIL&hold=Z&level=3&gravity=off`;
  const { recording } = playbackOf(setup, atOnce("hold"));
  assert.equal(
    recording.linkAt(recording.end).replace(/(ILO)+I?/, "…"),
    `practice?board=${board}&hold=O&level=3&tiles=Z…`,
  );
});

test("a link has the risen rows in grey, and the holes of those that still wait", () => {
  const arrivals = [[0o0111111111], "drop", [0o1011111111, 0o1101111111], "left", [0o1111111110]];
  const { recording } = playbackOf(
    "rules=srs&tiles=I",
    arrivals.map((input) => [0, input]),
  );
  assert.equal(
    recording.linkAt(recording.end).replace(/I+$/, "…"),
    "practice?board=...IIII.../.XXXXXXXXX&incoming=X.XXXXXXXX/XX.XXXXXXX/XXXXXXXXX.&tiles=…",
  );
});

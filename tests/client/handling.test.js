// Held keys against the real engine, on a clock that the test turns.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Handling } from "../../static/js/input/handling.js";
import { FIGURES } from "../../static/js/model/figures.js";
import { SHAPES } from "../../static/js/model/generated/shapes.js";
import { fold, NO_GAME } from "../../static/js/model/state.js";
import { DEFAULT_SETTINGS } from "../../static/js/saved/settings.js";
import { LocalGame } from "../../static/js/session/local.js";
import { engine } from "./engine.js";

const CLASSIC = "tiles=O&gravity=off";
const MODERN = "rules=srs&tiles=O&gravity=off";
const INSTANT = { delay: 100, rate: 0, softDrop: 0 };
const WALL = "XXXX......";
const GAP = [...Array(13).fill(WALL), "..........", "..........", ...Array(5).fill(WALL)].join("/");

class Player {
  state = NO_GAME;
  now = 0;

  constructor(timing = {}) {
    this.handling = new Handling(() => ({ ...DEFAULT_SETTINGS, ...timing }));
  }

  start(setup) {
    const played = engine.LocalGame.start(setup, false);
    const first = { live: [1, 0, 4, 0, 18], facing: setup.includes("srs") ? 0 : undefined };
    this.game = new LocalGame(played, first, this.now, (message) => {
      this.state = fold(this.state, message);
    });
    this.handling.start(this.game, this.now);
    return this;
  }

  /** `+left` presses, `-left` releases, a bare name taps, and a number is the time to wait for. */
  play(script) {
    for (const word of script.split(" ")) {
      const [, sign, name] = word.match(/([+-]?)(.*)/);
      if (/\d/.test(name)) this.now = Number(name);
      this.handling.catchUp(this.now);
      if (/\d/.test(name)) continue;
      if (sign !== "-") this.handling.press(name, name.toLowerCase(), this.now);
      if (sign !== "+") this.handling.release(name, this.now);
    }
    return this;
  }

  /** The keys since the last call, with their stamps. */
  get keys() {
    return this.game
      .takeFrames()
      .join(" ")
      .replace(/ ?@\d+$/, "");
  }

  get place() {
    return [this.state.live.x, this.state.live.y];
  }
}

const player = (setup, timing) => new Player(timing).start(setup);

test("the shapes that a page draws are the engine's", () => {
  assert.deepEqual(SHAPES, JSON.parse(engine.shapes()));
});

test("a held direction acts at once, after 167 ms, and then every 33 ms up to the wall", () => {
  assert.equal(player(CLASSIC).play("+left 1000").keys, "left@0 ~left@167 ~left@200 ~left@233");
  assert.equal(player(CLASSIC).play("+left 199 -left 1000").keys, "left@0 ~left@167");
});

test("a key that is held to the wall is one press, and taps to the wall are faults", () => {
  const figures = (script) => {
    const { tally } = player(MODERN).play(script).state;
    return FIGURES.map(({ format }) => format(tally, 2000)).join(" ");
  };
  assert.equal(figures("+left 999 -left drop"), "0.50 2.00 0 0.0 0.0 0 0");
  assert.equal(figures("left left left left drop"), "0.50 5.00 3 0.0 0.0 0 0");
});

test("the same presses give the same game however seldom the page wakes", () => {
  const play = (wakes) => player("rules=srs&seed=3&level=9").play(`+left +down ${wakes} 4000`);
  const [often, once] = [play(Array.from({ length: 500 }, (_, n) => 7 * n).join(" ")), play("0")];
  assert.deepEqual([often.keys, often.state], [once.keys, once.state]);
  assert.ok(once.game.played.pieces > 1);
});

test("the later direction wins, and releasing it resumes the other after the delay", () => {
  const { keys } = player(CLASSIC).play("+left 100 +right 310 -right 510");
  assert.equal(keys, "left@0 right@100 ~right@267 ~right@300 ~left@477 ~left@510");
  assert.equal(
    player(CLASSIC).play("+left 100 +right 200 -left 270").keys.slice(-10),
    "~right@267",
  );
});

test("a move repeats until the last of its keys is released", () => {
  assert.equal(
    player(CLASSIC).play("+left +LEFT -left 170 -LEFT 999").keys,
    "left@0 left@0 ~left@167",
  );
});

test("drop, turns and hold never repeat, and releasing everything stops the rest", () => {
  const held = player(MODERN).play("+drop +cw +ccw +flip +hold 999 +left +down");
  held.handling.releaseAll();
  assert.equal(held.play("2000").keys, "drop@0 cw@0 ccw@0 flip@0 hold@0 left@999 down@999");
});

test("a rate of 0 takes each piece to the wall and no further", () => {
  const { keys } = player(CLASSIC, INSTANT).play("+left 300 drop 999");
  assert.equal(keys, `left@0 ${"~left@100 ".repeat(3)}drop@300${" ~left@300".repeat(4)}`);
});

test("a short instant soft drop reaches the floor beside a stack", () => {
  const board = Array(8).fill("XXXXXX....").join("/");
  const { place } = player(`${MODERN}&board=${board}`, INSTANT).play("+right 130 +down 200 -down");
  assert.deepEqual(place, [8, 19]);
});

test("a piece that is held against a wall enters the first gap, at any speed", () => {
  const above = `${MODERN}&board=${GAP}`;
  for (const timing of [INSTANT, { softDrop: 0 }, { softDrop: 1 }, {}]) {
    const { place } = player(above, timing).play("+left 400 +down 2000");
    assert.deepEqual(place, [0, 14], JSON.stringify(timing));
  }
});

test("it does so under gravity of several rows a frame too", () => {
  const tall = [...Array(15).fill(WALL), "..........", "..........", WALL, WALL].join("/");
  // The repeat cut lets the piece fall below the top of the wall first.
  for (const [level, repeatCut] of [
    [13, 60],
    [16, 18],
    [19, 5],
  ]) {
    const charged = new Player({ ...INSTANT, repeatCut }).play("+left 300");
    charged.start(`rules=srs&tiles=O&level=${level}&board=XXXX....../${tall}`).play("700");
    assert.deepEqual(charged.place, [0, 17], `level ${level}`);
  }
});

test("in classic a held soft drop locks one piece and leaves the next", () => {
  const { keys, place } = player(CLASSIC).play("+down 5000");
  assert.deepEqual(
    [keys.split(" ").length, keys.slice(0, 26), place],
    [19, "down@0 ~down@167 ~down@200", [4, 1]],
  );
  assert.equal(player(CLASSIC).play("+down 10 drop 999").keys, "down@0 drop@10");
});

test("an instant soft drop reaches the floor and does not lock", () => {
  assert.deepEqual(player(CLASSIC, INSTANT).play("+down 5000").place, [4, 19]);
});

test("under modern rules a soft drop has no delay, and goes on to the next piece", () => {
  const held = player(MODERN, { softDrop: 20 });
  assert.equal(held.play("+down 40").keys, "down@0 ~down@20 ~down@40");
  assert.deepEqual(held.play("1000 drop 2000").place, [4, 17]);
});

test("a hard drop is ignored just after a piece locks by itself, but not after a hard drop", () => {
  const pieces = (script, timing) =>
    player("rules=srs&tiles=O&level=20", timing).play(script).game.played.pieces;
  assert.deepEqual(
    [pieces("516"), pieces("517"), pieces("537 drop"), pieces("637 drop")],
    [0, 1, 1, 2],
  );
  assert.deepEqual([pieces("537 drop", { dropGuard: 0 }), pieces("drop 1 drop")], [2, 2]);
});

test("the repeat cut holds a direction back after a new piece or a turn", () => {
  const held = player(MODERN, { ...INSTANT, repeatCut: 50 }).play("+left 200 drop 249");
  assert.deepEqual([held.place[0], held.play("250").place[0]], [4, 0]);
  assert.equal(
    player(MODERN, { repeatCut: 50 }).play("+left 160 cw 210").keys,
    "left@0 cw@160 ~left@210",
  );
});

test("keys that are held through a restart act on the first piece", () => {
  const held = player(MODERN).play("+left +cw +hold 500");
  held.handling.stop();
  held.play("1500").start("rules=srs&tiles=OT&gravity=off");
  assert.equal(held.play("1540").keys, "hold@0 cw@0 ~left@0 ~left@33");
});

// Saved settings and bests, with storage that is sound, damaged, newer or missing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { modeOf } from "../../static/js/model/mode.js";
import { Bests } from "../../static/js/saved/bests.js";
import { PlayerName } from "../../static/js/saved/player-name.js";
import { DEFAULT_SETTINGS, readSettings } from "../../static/js/saved/settings.js";
import { Store } from "../../static/js/saved/store.js";

// Players' browsers hold this text. Never edit it: add a sample for each later version.
const VERSION_1 = `{"version":1,"settings":{"delay":120,"rate":0,"softDrop":10,"muted":true,
"colourBlind":true,"versusRules":"srs","keys":{"left":["KeyJ"],"right":["KeyL"],"down":["KeyK"],
"drop":["Space"],"cw":["KeyF","ArrowUp"],"ccw":["Control"],"hold":["Shift"],"pause":["KeyP"],
"restart":["F4"],"mute":[],"debug":["KeyI"]}},
"bests":{"classic":4200,"marathon":98765,"sprint-40":61234,"marathon-level-5":300}}`;

// The same version, as releases with names write it.
const WITH_NAME = `{"version":1,"settings":{"delay":120,"name":"Zoë 李","nameAsked":true},"bests":{}}`;

// And as releases with parties write it.
const SECRET = "0123456789abcdef0123456789abcdef";
const WITH_PARTY = `{"version":1,"settings":{},"bests":{"classic":7},"parties":[["CDF234","${SECRET}"],7,["X",1]]}`;

// And as releases write it that keep nameless games.
const WITH_NAMELESS = `{"version":1,"settings":{},"bests":{},"nameless":[
{"id":"b","token":"${SECRET}","ended":1800000000000,"name":""},null,{"id":7},
{"id":"a","token":"${SECRET}","ended":1799990000000,"name":"Zoë"}]}`;

const contest = (query) => modeOf(new URLSearchParams(query)).contest;
const CLASSIC = contest("");
const SPRINT = contest("rules=srs&goal=40");

function shelf(text = null) {
  const items = new Map([["tetris", text]]);
  return { getItem: (key) => items.get(key), setItem: (key, value) => items.set(key, value) };
}

function fail() {
  throw new Error("denied");
}

test("version 1 is read in full", () => {
  const store = new Store(() => shelf(VERSION_1));
  const { settings } = JSON.parse(VERSION_1);
  const keys = { ...DEFAULT_SETTINGS.keys, ...settings.keys };
  assert.deepEqual(store.settings, { ...DEFAULT_SETTINGS, ...settings, keys });
  const queries = ["", "rules=srs", "rules=srs&goal=40", "rules=srs&level=5"];
  const bests = queries.map((query) => store.best(contest(query)));
  assert.deepEqual(bests, [4200, 98765, 61234, 300]);
});

test("a name is read, and adding one to older data keeps the rest", () => {
  const { name, nameAsked } = new Store(() => shelf(WITH_NAME)).settings;
  assert.deepEqual([name, nameAsked], ["Zoë 李", true]);

  const storage = shelf(VERSION_1);
  const store = new Store(() => storage);
  const before = store.settings;
  assert.deepEqual([before.name, before.nameAsked], ["", false]);
  new PlayerName(store, "").choose("ada");
  assert.deepEqual(new Store(() => storage).settings, { ...before, name: "ada", nameAsked: true });
  const { version, bests } = JSON.parse(storage.getItem("tetris"));
  assert.deepEqual([version, bests], [1, JSON.parse(VERSION_1).bests]);
});

test("the secrets of the last 20 parties are kept, and damaged ones are dropped", () => {
  const storage = shelf(WITH_PARTY);
  const store = new Store(() => storage);
  store.change({ muted: true });
  for (let number = 0; number < 19; number++) store.keepSecret(`P${number}`, "f".repeat(32));
  const later = new Store(() => storage);
  assert.deepEqual(
    [later.secret("CDF234"), later.secret("X"), later.best(CLASSIC)],
    [SECRET, null, 7],
  );
  later.keepSecret("P19", SECRET);
  assert.deepEqual([store.secret("CDF234"), store.secret("P19")], [null, SECRET]);
});

test("a name has up to 20 characters, and one that the server would refuse is dropped", () => {
  for (const name of ["😀".repeat(20), "שלום", "<b>"])
    assert.equal(readSettings({ name }).name, name);
  for (const name of ["a".repeat(21), "a\nb", "a\u202eb", "\ud800", "\u3164", "  ", 7, null]) {
    assert.equal(readSettings({ name }).name, "");
  }
});

test("a link's name is not saved, and yields to the player's next choice", () => {
  const storage = shelf(WITH_NAME);
  const store = new Store(() => storage);
  const name = new PlayerName(store, "guest");
  assert.deepEqual([name.current, store.settings.name], ["guest", "Zoë 李"]);
  name.choose("");
  assert.equal(name.current, "");
});

test("a name goes to the nameless games of the last 15 minutes, and to no others", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 1_800_000_000_000 });
  const storage = shelf(WITH_NAMELESS);
  const reloaded = () => new PlayerName(new Store(() => storage), "");
  const owed = () => reloaded().owed.map(({ id, name }) => `${id} ${name}`);
  assert.deepEqual(owed(), ["a Zoë"]);
  assert.equal(new Store(() => storage).nameless.length, 2);

  t.mock.timers.tick(10 * 60_000);
  reloaded().notePlayed({ id: "c", token: SECRET });
  reloaded().choose("");
  t.mock.timers.tick(6 * 60_000);
  reloaded().choose("ada", { id: "on the card", token: SECRET });
  reloaded().notePlayed({ id: "named from its start", token: SECRET });
  reloaded().choose("bob");
  assert.deepEqual(owed(), ["on the card ada", "c ada", "a Zoë"]);

  reloaded().settle("c");
  assert.deepEqual(owed(), ["on the card ada", "a Zoë"]);
  t.mock.timers.tick(24 * 3_600_000);
  assert.deepEqual(owed(), []);
});

test("what is written carries the version, and is read back", () => {
  const storage = shelf();
  new Store(() => storage).change({ delay: 90 });
  assert.equal(JSON.parse(storage.getItem("tetris")).version, 1);
  assert.deepEqual(new Store(() => storage).settings, { ...DEFAULT_SETTINGS, delay: 90 });
});

test("a best is the highest score, or the least time", () => {
  const storage = shelf();
  const store = new Store(() => storage);
  const record = (kind, results) => results.map((result) => store.record(kind, result));
  assert.deepEqual(record(CLASSIC, [0, 300, 300, 100, 500]), [false, true, false, false, true]);
  assert.deepEqual(record(SPRINT, [9000, 9500, 8000]), [true, false, true]);
  assert.deepEqual([store.best(CLASSIC), store.best(SPRINT)], [500, 8000]);
});

test("arranged games and matches are in no contest", () => {
  for (const query of [
    "tiles=I",
    "seed=1",
    "board=X.........",
    "gravity=OFF",
    "hold=T",
    "bot=easy",
    "room=a",
  ]) {
    assert.equal(contest(query), null, query);
    assert.equal(contest(`rules=srs&goal=40&${query}`), null, query);
  }
});

test("a parameter that changes nothing leaves a game in its contest, as on the server", () => {
  for (const query of [
    "gravity=on",
    "gravity",
    "board=",
    "board=..........",
    "hold=0",
    "level=1",
  ]) {
    assert.equal(contest(`rules=modern&goal=040&${query}`), SPRINT, query);
  }
  const { name, title, best } = contest("rules=srs&goal=7&level=2");
  assert.deepEqual([name, title, best], ["sprint-7-level-2", "7-line Sprint", "least"]);
});

test("damaged data gives the defaults, and is replaced", () => {
  const broken = '{"version":1,"settings":[],"bests":{"classic":"9"}}';
  for (const text of ["", "{", "null", "7", "[]", '"a"', '{"version":"1"}', broken]) {
    const storage = shelf(text);
    const store = new Store(() => storage);
    assert.deepEqual([store.settings, store.best(CLASSIC)], [DEFAULT_SETTINGS, null], text);
    store.change({ muted: true });
    assert.equal(new Store(() => storage).settings.muted, true, text);
  }
});

test("one damaged setting does not cost the others", () => {
  const keys = { left: "KeyJ", right: ["Enter"], drop: ["KeyA"], cw: ["KeyA", "KeyQ"] };
  const settings = { delay: -1, rate: 5, softDrop: 1e9, muted: "yes", keys };
  const store = new Store(() => shelf(JSON.stringify({ version: 1, settings })));
  assert.deepEqual(store.settings, {
    ...DEFAULT_SETTINGS,
    rate: 5,
    keys: { ...DEFAULT_SETTINGS.keys, left: ["ArrowLeft"], drop: ["KeyA"], cw: ["KeyQ"] },
  });
});

test("newer data is never overwritten, even if it arrives after the page has loaded", () => {
  const newer = '{"version":2,"settings":{"delay":1}}';
  for (const atLoad of [newer, null]) {
    const storage = shelf(atLoad);
    const store = new Store(() => storage);
    storage.setItem("tetris", newer);
    store.change({ rate: 7 });
    store.record(CLASSIC, 100);
    assert.equal(storage.getItem("tetris"), newer);
    assert.deepEqual(store.settings, { ...DEFAULT_SETTINGS, rate: 7 });
    assert.deepEqual([store.best(CLASSIC), store.trouble], [100, "newer"]);
  }
});

test("changes last for the visit when storage is barred or full", () => {
  for (const open of [fail, () => null, () => ({ getItem: () => VERSION_1, setItem: fail })]) {
    const store = new Store(open);
    store.change({ rate: 7 });
    store.record(CLASSIC, 5000);
    assert.deepEqual([store.settings.rate, store.best(CLASSIC)], [7, 5000]);
    assert.equal(store.trouble, "unavailable");
  }
});

test("two tabs keep each other's changes", () => {
  const storage = shelf();
  const [first, second] = [new Store(() => storage), new Store(() => storage)];
  first.record(CLASSIC, 800);
  second.change({ muted: true });
  assert.equal(second.record(CLASSIC, 100), false);
  first.change({ rate: 1 });
  const { muted, rate } = new Store(() => storage).settings;
  assert.deepEqual([muted, rate], [true, 1]);
});

test("a new default never takes a key or a button that the player has bound", () => {
  const { keys, buttons } = readSettings({
    keys: { drop: ["KeyV", "KeyH"], ccw: ["ShiftLeft"] },
    buttons: { flip: [2, 2], drop: [3], left: ["x"] },
  });
  assert.deepEqual([keys.flip, keys.help, keys.hold], [[], ["F1"], ["KeyC", "ShiftRight"]]);
  assert.deepEqual([buttons.flip, buttons.cw, buttons.hold], [[2], [1], [4, 5, 6, 7]]);
  assert.deepEqual(buttons.left, [14]);
});

test("the repeat cut and the drop guard are whole milliseconds up to 1000", () => {
  const read = (ms) => readSettings({ repeatCut: ms, dropGuard: ms });
  for (const ms of [0, 1000]) assert.deepEqual([read(ms).repeatCut, read(ms).dropGuard], [ms, ms]);
  for (const ms of [-1, 1001, 0.5, "5", undefined]) {
    assert.deepEqual([read(ms).repeatCut, read(ms).dropGuard], [0, 120]);
  }
});

test("a best that is kept in a pause is still new at the end, and not in the next game", () => {
  const bests = new Bests(new Store(() => shelf()));
  const [first, second] = [modeOf(new URLSearchParams()), modeOf(new URLSearchParams())];
  const game = { extras: true, score: 300, ms: null };
  bests.keep({ mode: first, game });
  assert.deepEqual(bests.keep({ mode: first, game }), { best: 300, isNew: true });
  assert.deepEqual(bests.keep({ mode: second, game }), { best: 300, isNew: false });
});

test("an unfinished sprint and a game without the extras set no best", () => {
  const storage = shelf();
  const bests = new Bests(new Store(() => storage));
  const game = { extras: true, score: 300, ms: null };
  bests.keep({ mode: modeOf(new URLSearchParams("rules=srs&goal=40")), game });
  bests.keep({ mode: modeOf(new URLSearchParams()), game: { ...game, extras: false } });
  assert.equal(storage.getItem("tetris"), null);
});

// From a link to the addresses of its game, its menu and its invitation.

import assert from "node:assert/strict";
import { test } from "node:test";
import { modeOf } from "../../static/js/model/mode.js";
import {
  gameAddress,
  invitationAddress,
  isTooLong,
  withPageParameters,
  withRecording,
} from "../../static/js/net/address.js";
import { readLink } from "../../static/js/net/link.js";

const PAGE = new URL("http://example.test/");
const read = (query) => readLink(new URL(`?${query}`, PAGE));
const pairs = (query) => Object.fromEntries(read(query).parameters);

test("unknown names are reported once, and tracking is not", () => {
  assert.deepEqual(read("tiles=I&gravty=off&gravty=on&Tile").unknown, ["gravty", "Tile"]);
  const tracked = read("utm_source=a&fbclid=b&gclid=c&msclkid=d&_ga=e&igsh=f&amp;UTM_x=g&&");
  assert.deepEqual([tracked.unknown, tracked.startsGame], [[], false]);
});

test("an ampersand that was escaped for HTML still separates", () => {
  assert.deepEqual(pairs("tiles=I&amp;level=2&amp;amp;goal=3"), {
    tiles: "I",
    level: "2",
    goal: "3",
    rules: "srs",
  });
});

test("a # within a board's row is a cell, and any other starts a fragment", () => {
  assert.deepEqual(pairs("board=##..######&tiles=I"), { board: "##..######", tiles: "I" });
  assert.deepEqual(pairs("board=XXXXXXXXX./.........#"), { board: "XXXXXXXXX./.........#" });
  assert.deepEqual(pairs("board=XXXXXXXXX.#top"), { board: "XXXXXXXXX." });
  assert.deepEqual(pairs("tiles=I#top"), { tiles: "I" });
});

test("timed starts no game, and goes with every choice but not with an invitation", () => {
  const link = read("timed=off");
  const game = withPageParameters(link, new URLSearchParams("room=a"));
  assert.deepEqual([link.startsGame, link.unknown], [false, []]);
  assert.equal(gameAddress(PAGE, game).searchParams.get("timed"), "off");
  assert.equal(invitationAddress(PAGE, game).search, "?room=a");
});

test("a name starts no game, and stays out of the parameters that an invitation shares", () => {
  const link = read("Name=+Ada+L+");
  assert.deepEqual([link.name, link.startsGame, link.unknown], ["Ada L", false, []]);
  assert.deepEqual(pairs("name=ada&room=a"), { room: "a" });
  assert.deepEqual(pairs("hold=T&record=off"), { hold: "T", record: "off" });
});

test("a solo game with the extras asks to be recorded, and every game has the name", () => {
  const asked = (query) => String(withRecording(modeOf(new URLSearchParams(query)), "a&b"));
  assert.equal(asked("timed=off"), "timed=off&record=on&name=a%26b");
  for (const query of ["extras=off", "bot=easy", "room=a", "record=off"]) {
    assert.equal(asked(query), `${query}&name=a%26b`);
  }
});

test("commas are not inflated, so an address is too long only near the server's limit", () => {
  const tiles = (count) => read(`tiles=${Array(count).fill("I")}`).parameters;
  assert.deepEqual([isTooLong(PAGE, tiles(4000)), isTooLong(PAGE, tiles(4090))], [false, true]);
});

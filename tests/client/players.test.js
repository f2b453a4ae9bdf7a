// The saved key: where it goes, and that nothing but signing out or deleting loses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fold, NO_GAME } from "../../static/js/model/state.js";
import { nameGame } from "../../static/js/net/api.js";
import { fetchWithKey, openSocket } from "../../static/js/net/credentials.js";
import { checkKey, claimOrRename, deletePlayer } from "../../static/js/net/players.js";
import { readKey, takeLinkedKey } from "../../static/js/net/sign-in-link.js";
import { Identity, identity } from "../../static/js/saved/identity.js";
import { PlayerName } from "../../static/js/saved/player-name.js";
import { DEFAULT_SETTINGS } from "../../static/js/saved/settings.js";
import { Store } from "../../static/js/saved/store.js";
import { fakeNetwork } from "./network.js";

const ADA = { name: "Ada", key: "0123456789abcdef0123456789abcdef" };
const BOB = { name: "Bob", key: "b".repeat(32) };
const ITEM = "tetris-player:/";

// Players' browsers hold this text. Never edit it: add a sample for each later version.
const VERSION_1 = `{"version":1,"player":{"name":"Ada","key":"0123456789abcdef0123456789abcdef"},
"spare":[{"name":"Bob","key":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb","doubtful":true}]}`;

/** A browser with empty storage, and a server that answers each request with the next reply. */
function browser(t, player) {
  const network = fakeNetwork(t);
  const items = new Map();
  globalThis.localStorage = {
    getItem: (item) => items.get(item) ?? null,
    setItem: (item, text) => items.set(item, text),
  };
  globalThis.addEventListener = globalThis.removeEventListener = () => {};
  identity.isRequired = false;
  if (player) identity.signIn(player);
  const [requests, replies] = [[], []];
  network.answer = (address, request) => {
    requests.push({ address, ...request, key: request.headers.get("Authorization") });
    const reply = replies.shift() ?? 0;
    if (reply === 0) throw new TypeError("no connection");
    return typeof reply === "number" ? new Response(null, { status: reply }) : Response.json(reply);
  };
  return { items, requests, replies };
}

const owner = (name) => ({ closed: false, name });
const otherTab = () => new Identity(() => localStorage);

test("version 1 of the keys is read in full, and a later one is never overwritten", (t) => {
  const { items } = browser(t);
  items.set(ITEM, VERSION_1);
  assert.deepEqual([identity.player, identity.spare], [ADA, [{ ...BOB, doubtful: true }]]);
  items.set(ITEM, '{"version":2}');
  const tab = otherTab();
  tab.signIn(BOB);
  assert.deepEqual([tab.player, tab.isSaved, items.get(ITEM)], [BOB, false, '{"version":2}']);
});

test("two tabs that sign in keep both keys, and the settings touch neither", (t) => {
  browser(t);
  const [first, second] = [otherTab(), otherTab()];
  first.signIn(ADA);
  second.signIn(BOB);
  new Store(() => localStorage).change(DEFAULT_SETTINGS);
  first.rename({ ...ADA, name: "Late" });
  assert.deepEqual([first.player, first.spare], [BOB, [{ ...ADA, doubtful: false }]]);
});

test("the key goes in a header, to this server only", async (t) => {
  const { requests } = browser(t, ADA);
  const bearer = `Bearer ${ADA.key}`;
  for (const [address, isSent] of [
    ["api/games?name=Bob", true],
    ["ws?bot=easy", true],
    ["snoop", true],
    ["ws?name=Bob", false],
    ["ws?rejoin=1", false],
    ["http://test:8000/ws", false],
    ["//other/api/me", false],
  ]) {
    await fetchWithKey(address).catch(() => {});
    const { url, protocols } = openSocket(new URL(address, location));
    assert.equal(requests.at(-1).key, isSent ? bearer : null, address);
    assert.deepEqual(protocols, isSent ? ["tetris", `key.${ADA.key}`] : [], address);
    assert.ok(!url.includes(ADA.key));
  }
  await nameGame("1", "2", "ADA");
  await nameGame("1", "2", "Bob");
  const sent = requests.slice(-2).map(({ key, body }) => [key, JSON.parse(body).name]);
  assert.deepEqual(sent, [
    [bearer, undefined],
    [null, "Bob"],
  ]);
  globalThis.location = new URL("http://test/another/scores");
  assert.equal(identity.player, null);
});

test("a claim has no time limit, and the next name is a rename from the server's name", async (t) => {
  const { requests, replies } = browser(t);
  replies.push(ADA, owner("A/b"), { name: "Grace" }, owner("Grace"), 409);
  await claimOrRename("Ada");
  await claimOrRename("Grace");
  assert.equal((await claimOrRename("Bob")).status, 409);
  assert.equal(requests[0].signal, null);
  assert.equal(requests[2].address, "api/players/A%2Fb/name");
  assert.deepEqual([identity.player, identity.spare], [{ ...ADA, name: "Grace" }, []]);
});

test("a server that fails changes nothing, and only a deletion that worked drops the key", async (t) => {
  const { replies } = browser(t, ADA);
  for (const failure of [0, 404, 429, 502, 503]) {
    replies.splice(0, Infinity, failure);
    assert.equal(await checkKey(), null);
    replies.splice(0, Infinity, owner("Ada"), failure);
    await deletePlayer(ADA);
    assert.deepEqual(identity.player, ADA);
  }
  replies.push(owner("Ada"), 204);
  await deletePlayer(ADA);
  assert.equal(identity.holds(ADA.key), false);
});

test("a refused key is reported once, kept, and used again when the server knows it", async (t) => {
  const { replies } = browser(t, ADA);
  replies.push(401, { closed: true, name: null }, 401, owner(null), owner("Grace"));
  assert.deepEqual(await checkKey(), ADA);
  assert.deepEqual([identity.player, identity.isRequired], [null, true]);
  assert.equal(await checkKey(), null);
  await checkKey();
  assert.deepEqual([identity.player, identity.spare], [{ ...ADA, name: "Grace" }, []]);
});

test("a link's key leaves the address and is kept, beside the one in use", (t) => {
  browser(t, ADA);
  const shown = [];
  globalThis.history = { state: null, replaceState: (_, __, address) => shown.push(address) };
  const arrive = (rest) => {
    globalThis.location = new URL(`http://test/${rest}`);
    return takeLinkedKey();
  };
  const links = [`?party=X#key=${BOB.key}.`, "#host=1&key=abc", `#key=${ADA.key}`, "#top"];
  assert.deepEqual(links.map(arrive), [BOB.key, "", ADA.key, null]);
  assert.deepEqual(shown, ["/?party=X", "/#host=1", "/"]);
  assert.deepEqual([identity.player, identity.holds(BOB.key)], [ADA, true]);
});

test("a key is read as people paste it, but not from another server's link", (t) => {
  browser(t);
  const spaced = ADA.key.toUpperCase().replace(/.{4}/g, "$& ");
  for (const text of [spaced, ` <http://test/#key=${ADA.key}>\n`, `test/#key=${ADA.key}`])
    assert.deepEqual(readKey(text), { key: ADA.key, fault: "" });
  assert.match(readKey(`http://test:81/#key=${ADA.key}`).fault, /is for test:81/);
  for (const text of ["", "Ada", ADA.key.slice(1)]) assert.match(readKey(text).fault, /32 digits/);
});

test("a link's name comes before the player's, and that before a remembered one", (t) => {
  browser(t);
  const store = new Store(() => localStorage);
  const names = (linked) => {
    const { current, keyless, unclaimed } = new PlayerName(store, linked);
    return [current, keyless, unclaimed];
  };
  store.change({ name: "Old" });
  assert.deepEqual(names(""), ["Old", "Old", "Old"]);
  new PlayerName(store, "").declineClaim();
  assert.deepEqual(names(""), ["Old", "Old", ""]);
  identity.signIn(ADA);
  for (const linked of ["", "ADA"]) assert.deepEqual(names(linked), ["Ada", "", ""]);
  assert.deepEqual(names("Bob"), ["Bob", "Bob", ""]);
  identity.isRequired = true;
  assert.deepEqual(names("Bob"), ["Ada", "", ""]);
  identity.remove(ADA.key);
  assert.deepEqual(names("Bob"), ["", "", ""]);
});

test("a guest stays one until a message brings a name without the mark", () => {
  let game = NO_GAME;
  const marks = [{ name: "Ada", guest: true }, { score: 1 }, { name: "Bob" }].map((message) => {
    game = fold(game, message);
    return game.guest;
  });
  assert.deepEqual(marks, [true, true, false]);
});

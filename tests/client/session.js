// The game page's session on the real engine, with the test as its server.

import { DEFAULT_SETTINGS } from "../../static/js/saved/settings.js";
import { Session } from "../../static/js/session/session.js";
import "./engine.js";
import { fakeNetwork } from "./network.js";

export const TOKEN = "7c1e5a90d2b34f68a1c0e9d47b25f386";
export const SHUTDOWN = [1001, "the server is shutting down"];
export const FIRST = {
  id: "a8958742c1c093d3",
  setup: "tiles=I&gravity=off",
  token: TOKEN,
  live: [2, 0, 4, 0, 19],
  next: 2,
  board: Array(20).fill(0),
  score: 0,
  lines: 0,
  ack: 0,
  at: 0,
  clock: 0,
};

export function openPage(t) {
  const network = fakeNetwork(t);
  const name = { keyless: "", notePlayed() {} };
  const session = new Session(
    location,
    () => DEFAULT_SETTINGS,
    name,
    () => {},
  );
  return {
    network,
    session,
    start: (query) => session.start(new URLSearchParams(query), { atOnce: true }),
    press(moves) {
      for (const move of moves.split(" ")) {
        session.driver.press("key", move);
        session.driver.release("key");
      }
    },
    topOut() {
      this.press("drop drop drop drop drop drop");
    },
    /** The phase and the link, and the kind of any failure. */
    get state() {
      const { phase, link, failure } = session.snapshot;
      return failure ? `${phase} ${failure.kind}` : `${phase} ${link}`;
    },
    /** The server is reachable again. An empty snapshot leaves the game to the page's own keys. */
    async comeBack(progress) {
      network.answerWith(426);
      await network.wait(1000);
      network.socket.say({ ...FIRST, clock: performance.now(), snapshot: [], ...progress });
    },
    /** The server has this record of the game, or none, and gives the token this answer. */
    endOnServer(record, status, headers) {
      const result = () => (record ? Response.json(record) : new Response("", { status: 404 }));
      network.answer = (url) =>
        url.endsWith("/result") ? result() : new Response("", { status, headers });
    },
  };
}

export async function play(t, query = "") {
  const page = openPage(t);
  await page.start(query);
  page.network.socket.say(FIRST);
  return page;
}

/** The words that a socket has carried, without those that only tell the time. */
export function wordsOf(socket) {
  const words = socket.sent.join(" ").split(" ");
  return words.filter((word) => !word.startsWith("@")).join(" ");
}

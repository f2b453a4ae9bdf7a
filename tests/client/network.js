// A page's surroundings, for Node: sockets and HTTP answers that the test writes, and a mocked clock.

const [CONNECTING, OPEN, CLOSED] = [0, 1, 3];

/** It lasts for the test `t`. */
export function fakeNetwork(t) {
  const wait = fakeClock(t);
  t.mock.method(globalThis, "fetch", async (address, request) =>
    network.answer(String(address), request),
  );
  globalThis.location = new URL("http://test/");
  globalThis.WebSocket = class extends Socket {
    constructor(url, protocols) {
      super(url);
      this.protocols = protocols;
      network.sockets.push(this);
    }
  };

  const network = {
    sockets: [],
    get socket() {
      return this.sockets.at(-1);
    },
    /** Answers each HTTP request. */
    answer: () => Promise.reject(new TypeError("no connection")),
    /** From now on, every request gets this answer. */
    answerWith(status, headers = {}, body = "") {
      this.answer = () => new Response(body, { status, headers });
    },
    wait,
  };
  return network;
}

/** Returns `wait(ms)`. Unlike Node's own mock, it lets promises settle between two timers. */
function fakeClock(t) {
  const timers = new Map();
  let now = 0;
  let lastId = 0;
  t.mock.method(performance, "now", () => now);
  t.mock.method(globalThis, "clearTimeout", (id) => timers.delete(id));
  t.mock.method(globalThis, "setTimeout", (action, ms = 0) => {
    lastId += 1;
    timers.set(lastId, { id: lastId, action, due: now + Math.max(0, ms) });
    return lastId;
  });
  return async (ms = 0) => {
    const end = now + ms;
    for (;;) {
      await new Promise(setImmediate);
      const [next] = [...timers.values()].sort((a, b) => a.due - b.due);
      if (!next || next.due > end) break;
      timers.delete(next.id);
      now = next.due;
      next.action();
    }
    now = end;
  };
}

class Socket extends EventTarget {
  static OPEN = OPEN;
  static CONNECTING = CONNECTING;
  readyState = CONNECTING;
  sent = [];
  isClosedByPage = false;

  constructor(url) {
    super();
    this.url = url;
  }

  send(text) {
    this.sent.push(text);
  }

  close() {
    this.isClosedByPage = true;
    this.readyState = CLOSED;
  }

  // The rest is the server's side.

  open() {
    this.readyState = OPEN;
    this.dispatchEvent(new Event("open"));
  }

  say(message) {
    if (this.readyState === CONNECTING) this.open();
    this.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(message) }));
  }

  /** With no code, the connection is lost. */
  end(code = 1006, reason = "") {
    this.readyState = CLOSED;
    this.dispatchEvent(Object.assign(new Event("close"), { code, reason }));
  }
}

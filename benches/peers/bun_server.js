// A minimal server of the protocol on Bun, whose WebSockets are uWebSockets.

import { Piece, TICK_MS } from "./piece.js";

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch(request, server) {
    const data = { piece: new Piece(), falls: !request.url.includes("gravity=off"), clock: null };
    if (!server.upgrade(request, { data })) return new Response(null, { status: 400 });
  },
  websocket: {
    perMessageDeflate: false,
    open(socket) {
      const game = socket.data;
      socket.send(game.piece.spawn());
      if (game.falls) game.clock = setInterval(tick, TICK_MS, socket);
    },
    message(socket, key) {
      const reply = socket.data.piece.press(key);
      if (reply) socket.send(reply);
    },
    close(socket) {
      clearInterval(socket.data.clock);
    },
  },
});

function tick(socket) {
  socket.send(socket.data.piece.press("down"));
}

console.log(`listening on http://127.0.0.1:${server.port}`);

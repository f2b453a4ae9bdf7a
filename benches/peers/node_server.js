// A minimal server of the protocol on Node's `ws`.

import { WebSocketServer } from "ws";
import { Piece, TICK_MS } from "./piece.js";

const server = new WebSocketServer({ host: "127.0.0.1", port: 0, perMessageDeflate: false });

server.on("listening", () => console.log(`listening on http://127.0.0.1:${server.address().port}`));

server.on("connection", (socket, request) => {
  const piece = new Piece();
  socket.send(piece.spawn());
  socket.on("message", (key) => {
    const reply = piece.press(key.toString());
    if (reply) socket.send(reply);
  });
  socket.on("error", () => socket.terminate());
  if (!request.url.includes("gravity=off")) {
    const clock = setInterval(() => socket.send(piece.press("down")), TICK_MS);
    socket.on("close", () => clearInterval(clock));
  }
});

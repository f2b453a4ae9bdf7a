"""A minimal server of the protocol on aiohttp: the messages, with no rules behind them."""

import asyncio
import contextlib
import json

from aiohttp import WSMsgType, web

TICK = 0.5
BOARD = [0] * 18 + [153391104] * 2
encode = json.JSONEncoder(separators=(",", ":")).encode


class Piece:
    """Just enough state for a client to tell a key's reply from a tick."""

    x, y = 4, 1

    def spawn(self) -> str:
        self.x, self.y = 4, 1
        return encode({"live": self.live(), "next": 1, "board": BOARD})

    def press(self, key: str) -> str:
        """The reply to a key; empty if it has none."""
        if key == "left":
            self.x -= 1
        elif key == "right":
            self.x += 1
        elif key == "down" and self.y < 19:
            self.y += 1
        elif key in ("down", "drop"):
            return self.spawn()
        elif key not in ("cw", "ccw"):
            return ""
        return encode({"live": self.live()})

    def live(self) -> list[int]:
        return [1, 0, self.x, self.y, 19 - self.y]


async def fall(socket: web.WebSocketResponse, piece: Piece) -> None:
    loop = asyncio.get_running_loop()
    start = loop.time()
    with contextlib.suppress(ConnectionError):
        while True:
            await asyncio.sleep(TICK - (loop.time() - start) % TICK)
            await socket.send_str(piece.press("down"))


async def play(request: web.Request) -> web.WebSocketResponse:
    socket, piece = web.WebSocketResponse(compress=False), Piece()
    await socket.prepare(request)
    await socket.send_str(piece.spawn())
    falls = request.query.get("gravity") != "off"
    clock = asyncio.create_task(fall(socket, piece)) if falls else None
    try:
        async for message in socket:
            if message.type is WSMsgType.TEXT and (reply := piece.press(message.data)):
                await socket.send_str(reply)
    finally:
        if clock:
            clock.cancel()
    return socket


async def main() -> None:
    app = web.Application()
    app.router.add_get("/ws", play)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
    print(f"listening on http://127.0.0.1:{runner.addresses[0][1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())

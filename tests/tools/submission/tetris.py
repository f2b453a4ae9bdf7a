"""A right MP10 server, written as a student would: on aiohttp, with tiles from `tilestub`."""

import argparse
import asyncio
import contextlib

from aiohttp import WSMsgType, web

import tilestub

WIDTH, HEIGHT, TICK = 10, 20, 0.5
# Rows from the top. @ is a cell on the reference point, and + is that point without a cell.
DRAWINGS = {
    1: ["## @#"],
    2: ["# # # @", "#@##"],
    3: ["### .@.", ".# ## .@", ".#. #@#", "#. ## @."],
    4: ["#. #. @#", "### @..", "## .# .@", "..# #@#"],
    5: [".# .# #@", "#.. @##", "## #. @.", "### .+#"],
    6: ["#. ## +#", ".## #@."],
    7: [".# ## @.", "##. .@#"],
}


def offsets(drawing):
    rows = drawing.split()
    middle = rows[-1].replace("+", "@").index("@")
    return [
        (x - middle, y - len(rows) + 1)
        for y, row in enumerate(rows)
        for x, sign in enumerate(row)
        if sign in "#@"
    ]


SHAPES = {shape: list(map(offsets, drawings)) for shape, drawings in DRAWINGS.items()}


class Game:
    """Each action returns its message, or None if it is ignored."""

    def __init__(self):
        self.board = [[0] * WIDTH for _ in range(HEIGHT)]
        self.next = tilestub.new_tile()
        self.over = False

    def fits(self, turn, x, y):
        return all(
            0 <= x + dx < WIDTH and 0 <= y + dy < HEIGHT and not self.board[y + dy][x + dx]
            for dx, dy in SHAPES[self.shape][turn]
        )

    def live(self):
        drop = 0
        while not self.over and self.fits(self.turn, self.x, self.y + drop + 1):
            drop += 1
        return [self.shape, self.turn, self.x, self.y, drop]

    def spawn(self):
        self.shape, self.next = self.next, tilestub.new_tile()
        self.turn, self.x, self.y = 0, 4, -min(dy for _, dy in SHAPES[self.shape][0])
        self.over = not self.fits(self.turn, self.x, self.y)
        board = [int("".join(map(str, row)), 8) for row in self.board]
        message = {"live": self.live(), "next": self.next, "board": board}
        return {**message, "event": "gameover"} if self.over else message

    def go(self, turn, x, y):
        if not self.fits(turn, x, y):
            return None
        self.turn, self.x, self.y = turn, x, y
        return {"live": self.live()}

    def rotate(self, step):
        turn = (self.turn + step) % len(SHAPES[self.shape])
        across, down = zip(*SHAPES[self.shape][turn], strict=True)
        x = min(max(self.x, -min(across)), WIDTH - 1 - max(across))
        return self.go(turn, x, max(self.y, -min(down)))

    def lock(self):
        y = self.y + self.live()[4]
        for dx, dy in SHAPES[self.shape][self.turn]:
            self.board[y + dy][self.x + dx] = self.shape
        kept = [row for row in self.board if not all(row)]
        self.board = [[0] * WIDTH for _ in range(HEIGHT - len(kept))] + kept
        return self.spawn()

    def press(self, key):
        if self.over:
            return None
        if key in ("left", "right"):
            return self.go(self.turn, self.x + (1 if key == "right" else -1), self.y)
        if key in ("cw", "ccw"):
            return self.rotate(1 if key == "cw" else -1)
        if key == "down":
            return self.go(self.turn, self.x, self.y + 1) or self.lock()
        return self.lock() if key == "drop" else None


async def fall(socket, game):
    loop = asyncio.get_running_loop()
    start = loop.time()
    with contextlib.suppress(ConnectionError):
        while not game.over:
            await asyncio.sleep(TICK - (loop.time() - start) % TICK)
            if message := game.press("down"):
                await socket.send_json(message)


async def play(request):
    socket, game = web.WebSocketResponse(), Game()
    await socket.prepare(request)
    clock = asyncio.create_task(fall(socket, game))
    with contextlib.suppress(ConnectionError):
        await socket.send_json(game.spawn())
        async for frame in socket:
            if frame.type is WSMsgType.TEXT and (message := game.press(frame.data.strip().lower())):
                await socket.send_json(message)
    clock.cancel()
    return socket


def setup_app(app):
    app.router.add_get("/ws", play)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("-p", "--port", type=int, default=10340)
    flags = parser.parse_args()
    app = web.Application()
    setup_app(app)
    web.run_app(app, host=flags.host, port=flags.port)

"""Prints how long the adapter takes to start, and the delay that it adds to a key."""

import asyncio
import os
import statistics
from time import perf_counter

from aiohttp import ClientSession, web
from aiohttp.test_utils import TestServer

import tetris
import tetris_binary

GAME = "/ws?tiles=O&gravity=off"


def report(name: str, seconds: list[float]) -> None:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    print(f"{name:32} median {cuts[49] * 1000:6.2f} ms   p99 {cuts[98] * 1000:6.2f} ms")


def adapter() -> TestServer:
    app = web.Application()
    tetris.setup_app(app)
    return TestServer(app)


async def start_up(session: ClientSession) -> float:
    start = perf_counter()
    async with adapter() as server, session.ws_connect(server.make_url(GAME)) as ws:
        await ws.receive()
        return perf_counter() - start


async def round_trips(session: ClientSession, url: str, games: int) -> list[float]:
    sockets = [await session.ws_connect(url) for _ in range(games)]
    for ws in sockets:
        await ws.receive()
    seconds = []
    for ws in sockets * (2000 // games):
        start = perf_counter()
        await ws.send_str("cw")
        await ws.receive_str()
        seconds.append(perf_counter() - start)
    for ws in sockets:
        await ws.close()
    return seconds


async def main() -> None:
    binary = tetris_binary.find_or_build("quick")
    os.environ.update(TETRIS_BIN=str(binary), RUST_LOG="warn")
    async with ClientSession() as session:
        report("setup_app to the first message", [await start_up(session) for _ in range(50)])
        with tetris_binary.running(binary) as direct:
            report("key to reply, direct", await round_trips(session, direct.url + GAME, 1))
        async with adapter() as server:
            url = str(server.make_url(GAME))
            report("key to reply, relayed", await round_trips(session, url, 1))
            report("the same, two sockets in turn", await round_trips(session, url, 2))


if __name__ == "__main__":
    asyncio.run(main())

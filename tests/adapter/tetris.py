"""What an autograder imports as a student's server: a front for the binary at $TETRIS_BIN."""

import os
from collections.abc import AsyncIterator
from pathlib import Path

from aiohttp import ClientSession, TCPConnector, web

import tetris_binary
import tilestub
from tetris_relay import Relay

# The period of the autograder's list is unknown. This run outlasts its games, and every period
# up to 10 divides it, so such a list also repeats without a seam.
TILES_DRAWN = 5040


def setup_app(app: web.Application) -> None:
    """Makes `app` relay to a server of its own, which deals what `tilestub.new_tile` does now."""
    if not os.environ.get("TETRIS_BIN"):
        raise RuntimeError("use `make grade`, or set TETRIS_BIN to the path of the server")
    binary = Path(os.environ["TETRIS_BIN"])
    tiles = "".join(str(_draw_tile()) for _ in range(TILES_DRAWN))
    relay: Relay

    async def run_server(_app: web.Application) -> AsyncIterator[None]:
        nonlocal relay
        with tetris_binary.running(binary, "--host", "127.0.0.1", "--tiles", tiles) as server:
            async with ClientSession(connector=TCPConnector(limit=0)) as session:
                relay = Relay(session, server.url)
                yield

    async def handle(request: web.Request) -> web.StreamResponse:
        return await relay.handle(request)

    app.cleanup_ctx.append(run_server)
    app.router.add_get("/{path:.*}", handle)


def _draw_tile() -> int:
    tile = tilestub.new_tile()
    if tile not in range(1, 8):
        raise ValueError(f"tilestub.new_tile() must return a shape code from 1 to 7, not {tile!r}")
    return int(tile)

"""How long a distant player's move takes to reach an opponent or a watcher beside the server.

From a move's second key event to the read that shows it. The slower onlooker is judged, less one
trip.
"""

import json
import random
import time
from contextlib import AbstractContextManager

from playwright.sync_api import Page
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from .browser import PLAYING, ROUND_TRIP_MS, distant_page, percentiles
from .model import Command, Figures, RunError, Settings
from .servers import Server

# They must be over before a match's first piece locks, after 20 s.
MOVES = 40
PATIENCE_S = 5
NOTE_KEYS = """addEventListener("keydown", ({ timeStamp }) => {
  window.pressedAt = Date.now() - (performance.now() - timeStamp);
}, true)"""


def socket_to(server: Server, path: str) -> AbstractContextManager[ClientConnection]:
    return connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None, max_queue=None)


def next_column(socket: ClientConnection, in_match: bool, deadline: float) -> int:
    while True:
        message = json.loads(socket.recv(deadline - time.time()))
        if live := (message.get("other", {}) if in_match else message).get("live"):
            return int(live[2])


def time_moves(page: Page, socket: ClientConnection, in_match: bool) -> list[float]:
    """A move is two steps in quick succession, so that the second meets every limit on rate."""
    pauses = random.Random(0)
    column = next_column(socket, in_match, time.time() + PATIENCE_S)
    page.evaluate(NOTE_KEYS)
    samples = []
    for number in range(MOVES):
        key, step = ("ArrowRight", 2) if number % 2 else ("ArrowLeft", -2)
        for longest_pause_ms in (100, 33):
            time.sleep(pauses.uniform(0, longest_pause_ms) / 1000)
            page.keyboard.press(key)
        column += step
        deadline = time.time() + PATIENCE_S
        while next_column(socket, in_match, deadline) != column:
            pass
        samples.append(time.time() * 1000 - page.evaluate("pressedAt"))
    return samples


def to_opponent(page: Page, server: Server) -> list[float]:
    query = "?room=bench&rules=srs"
    with socket_to(server, f"/ws{query}") as socket:
        page.goto(f"/{query}")
        page.wait_for_selector(PLAYING)
        return time_moves(page, socket, in_match=True)


def to_watcher(page: Page, server: Server) -> list[float]:
    page.goto("/?rules=srs&gravity=off")
    page.wait_for_selector(PLAYING)
    with socket_to(server, "/snoop") as socket:
        socket.send("?")
        socket.send(json.loads(socket.recv(PATIENCE_S))["alive"][0])
        # The page must first hear that it is watched.
        page.wait_for_timeout(ROUND_TRIP_MS)
        return time_moves(page, socket, in_match=False)


def key_to_onlookers(settings: Settings, command: Command) -> Figures:
    with distant_page(settings, command, ROUND_TRIP_MS) as (page, server):
        try:
            watcher, opponent = to_watcher(page, server), to_opponent(page, server)
        except (TimeoutError, WebSocketException) as error:
            raise RunError(f"a move did not arrive: {error}") from error
    return percentiles("watcher", watcher) | percentiles("opponent", opponent)

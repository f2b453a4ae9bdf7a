"""How often the server moves a distant player's piece, in match after match against the bot.

The count is the debug overlay's. A run in which no rows arrive fails.
"""

import json
import random
import re
import time
from functools import cache

from playwright.sync_api import Page

from .browser import PLAYING, ROUND_TRIP_MS, distant_page
from .model import Command, Figures, RunError, Settings

JITTER_MS = 30
KEY_INTERVAL_MS = 200


def rows_in(frame: str | bytes) -> int:
    """A snapshot repeats the rows that are still on their way."""
    message = json.loads(frame)
    return 0 if "snapshot" in message else sum(len(rows) for _, rows in message.get("arriving", []))


def play_match(page: Page, dice: random.Random, deadline: float) -> None:
    """Scatters pieces over the board, which lasts long enough for the bot to attack."""
    while page.is_visible(PLAYING) and time.monotonic() < deadline:
        side = dice.choice(["ArrowLeft", "ArrowRight"])
        for key in [*dice.choices("xzvc", k=2), *[side] * dice.randint(0, 5), "ArrowDown", "Space"]:
            page.keyboard.press(key)
            page.wait_for_timeout(KEY_INTERVAL_MS)


def corrections_shown(page: Page) -> int:
    count = re.search(r"Corrections (\d+)", page.text_content("#debug") or "")
    if not count or page.is_visible("#failed"):
        raise RunError("the page is not in a timed game")
    return int(count[1])


# It takes minutes, and gives a count that other work on the machine does not skew.
@cache
def play_matches(settings: Settings, command: tuple[str, ...]) -> Figures:
    dice = random.Random(0)
    rows: list[int] = []
    counts: list[int] = []
    played = 0.0
    with distant_page(settings, list(command), ROUND_TRIP_MS, JITTER_MS) as (page, _):
        page.on("websocket", lambda ws: ws.on("framereceived", lambda f: rows.append(rows_in(f))))
        page.goto("/?bot=hard&rules=srs")
        page.wait_for_selector(PLAYING)
        page.keyboard.press("i")
        while played < settings.match_seconds:
            if counts:
                page.keyboard.press("Enter")
                page.wait_for_selector(PLAYING)
            start = time.monotonic()
            play_match(page, dice, start + settings.match_seconds - played)
            played += time.monotonic() - start
            counts.append(corrections_shown(page))
    if not any(rows):
        raise RunError("no rows arrived, so nothing could have been corrected")
    return {"corrections": sum(counts), "rows": sum(rows), "matches": len(counts), "played": played}


def count_corrections(settings: Settings, command: Command) -> Figures:
    return play_matches(settings, tuple(command))

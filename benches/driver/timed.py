"""The page that plays by itself: how it feels from afar, and what it costs the server.

Timed players send their keys as an unwatched page does: one frame a second, with five stamped keys
and the time. Each acknowledgement is checked. Chromium is headless, and neither it nor the relay is
pinned.
"""

from dataclasses import replace

from .browser import ROUND_TRIP_MS
from .corrections import JITTER_MS, count_corrections
from .model import Requirement, Results, Row, Section, Workload
from .onlookers import key_to_onlookers
from .pixels import key_to_pixel
from .solo import KEYS, MEMORY, PLAYER_CPU, TIMES, loaded, ratio

FRAME_MS = 16.7
FAR = f"{ROUND_TRIP_MS} ms"


def delay(label: str, name: str) -> Row:
    return Row(f"{label}, p50 / p95, ms", (f"{name}_p50_ms", f"{name}_p95_ms"), ".1f")


NEAR_PIXEL = delay("at 0 ms of round trip", "pixel_0")
FAR_PIXEL = delay(f"at {FAR}", f"pixel_{ROUND_TRIP_MS}")
ONLOOKERS = [delay("key to opponent", "opponent"), delay("key to watcher", "watcher")]
CORRECTIONS = Row("corrections that move the piece", ("corrections",), ".0f")
PLAYED = Row("seconds played / matches / rows received", ("played", "matches", "rows"), ".0f")


def pixel_excess(results: Results) -> float:
    far, near = (results.median("pixels", "tetris", r.figures[1]) for r in (FAR_PIXEL, NEAR_PIXEL))
    return far - near


def onlooker_excess(results: Results) -> float:
    slower = max(results.median("onlookers", "tetris", row.figures[1]) for row in ONLOOKERS)
    return slower - ROUND_TRIP_MS / 2


TIMED_PLAYERS = loaded(
    "timed-players",
    "5,000 timed players, 5 keys/s",
    # Settling outlasts each player's first frame, which covers an uneven time.
    "--games 5000 --ramp 1.5 --settle 1 timed-players",
    *(PLAYER_CPU, KEYS, MEMORY),
)

SECTION = Section(
    [
        Workload(
            "pixels", "Key to changed pixel", key_to_pixel, [NEAR_PIXEL, FAR_PIXEL], ours_only=True
        ),
        Workload(
            "corrections",
            f"Matches at {ROUND_TRIP_MS} ± {JITTER_MS} ms",
            count_corrections,
            [CORRECTIONS, PLAYED],
            checkout_only=True,
        ),
        Workload("onlookers", f"A page at {FAR}", key_to_onlookers, ONLOOKERS, ours_only=True),
        replace(TIMED_PLAYERS, checkout_only=True),
    ],
    [
        Requirement(
            f"Key to changed pixel, p95, at {FAR} within one frame ({FRAME_MS} ms) of that at 0 ms",
            pixel_excess,
            "{:+.1f} ms",
            at_most=FRAME_MS,
        ),
        Requirement(
            f"Corrections that move the player's piece, at {ROUND_TRIP_MS} ± {JITTER_MS} ms, none",
            lambda results: results.median("corrections", "tetris", "corrections"),
            "{:.0f}",
            at_most=0,
        ),
        Requirement(
            "A move to the opponent and to a watcher, p95, at most 100 ms later than one trip",
            onlooker_excess,
            "{:+.1f} ms",
            at_most=100,
        ),
        Requirement(
            "CPU per timed player, 5,000 players, at most 0.5x the floor's key by key",
            ratio(("timed-players", "tetris"), ("5k", "floor"), PLAYER_CPU),
            TIMES,
            at_most=0.5,
        ),
    ],
)

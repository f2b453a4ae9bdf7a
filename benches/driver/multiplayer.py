"""Matches, watchers and the bot, which only our server has."""

import json
import subprocess
from dataclasses import replace
from functools import cache

from .model import Command, Figures, Requirement, Results, Rig, Row, Section, Workload
from .servers import pinned, program
from .solo import CPU, MEMORY, REPLY, STOLEN, TICKS, loaded

RELAY = ("relay_p50_ms", "relay_p99_ms")
TO_OPPONENT = Row("key to opponent, p50 / p99, ms", RELAY, ".2f", timed=True)
TO_WATCHERS = Row("key to watchers, p50 / p99, ms", RELAY, ".2f", timed=True)
ROWS = Row("rows, median / least of five seeds", ("median_rows", "least_rows"), ",.0f")
THINKING = Row("time per piece, µs", ("us_per_piece",), ".0f")


# The games are seeded, so every round would play the same ones.
@cache
def self_play(cpu: int | None) -> Figures:
    command = pinned(cpu, [program("bench", "strength")])
    figures: Figures = json.loads(subprocess.check_output(command))
    return figures


def strength(rig: Rig, _server: Command) -> Figures:
    return self_play(rig.server_cpu)


def tick_excess(results: Results) -> float:
    beside, alone = (results.median(name, "tetris", "tick_p99_ms") for name in ("robots", "10k"))
    return beside - alone


WORKLOADS = [
    loaded(
        "matches",
        "1,000 matches, 5 keys/s",
        # Settling outlasts the countdown.
        "--games 2000 --settle 3.5 matches 5",
        *(CPU, REPLY, TO_OPPONENT, MEMORY),
    ),
    loaded(
        "watchers",
        "1 game, 1,000 watchers",
        "--games 1001 watchers 10",
        *(CPU, REPLY, TO_WATCHERS, replace(MEMORY, label="resident memory per watcher, KiB")),
    ),
    loaded(
        "robots",
        "10,000 players, 200 hard bots",
        "--games 10200 --ramp 3 beside-bots 1 200",
        TICKS,
        STOLEN,
    ),
    Workload("strength", "The bot alone, up to 10,000 rows", strength, [ROWS, THINKING]),
]

SECTION = Section(
    [replace(workload, ours_only=True) for workload in WORKLOADS],
    [
        Requirement(
            "Tick error, p99, beside 200 matches against hard, within 2 ms of that without",
            tick_excess,
            "{:+.1f} ms",
            lambda value: value <= 2,
            timed_by="robots",
        ),
        Requirement(
            "Rows that the bot clears, median of five seeds, at least 10,000",
            lambda results: results.median("strength", "tetris", "median_rows"),
            "{:,.0f}",
            lambda value: value >= 10_000,
        ),
    ],
)

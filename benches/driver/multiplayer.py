"""Matches, watchers and the bot, which only our server has.

Opponents and watchers get at most 30 states a second, so a key that comes just after a fall waits
up to 34 ms. Silent players only read, and are measured after the countdown. The bot alone plays as
`hard`, unpaced, on seeds 1 to 5; its time per piece includes the rules.
"""

import json
import subprocess
from dataclasses import replace
from functools import cache

from .measure import under_load
from .model import Command, Figures, Requirement, Results, Row, Section, Settings, Workload
from .servers import pinned, program
from .solo import CPU, MEMORY, REPLY, SHARES, STOLEN, TICKS, against_baseline, loaded

RELAY = ("relay_p50_ms", "relay_p99_ms")
TO_OPPONENT = Row("key to opponent, p50 / p99, ms", RELAY, ".2f", timed=True)
TO_WATCHERS = Row("key to watchers, p50 / p99, ms", RELAY, ".2f", timed=True)
ROWS = Row("rows, median / least of five seeds", ("median_rows", "least_rows"), ",.0f")
THINKING = Row("time per piece, classic / SRS, µs", ("us_per_piece", "srs_us_per_piece"), ".1f")
MATCH_CPU = Row("CPU per match-second, µs", ("cpu_us_per_match_second",), ".0f")
MATCH_MESSAGES = Row("messages per match-second", ("messages_per_match_second",), ".1f")
# A player who presses nothing is safe from the bot's garbage until the first lock, after 20 s.
MAX_SILENT_SECONDS = 12


# The games are seeded, so every round would play the same ones.
@cache
def self_play(cpu: int | None) -> Figures:
    command = pinned(cpu, [program("bench", "strength")])
    figures: Figures = json.loads(subprocess.check_output(command))
    return figures


def strength(settings: Settings, _server: Command) -> Figures:
    return self_play(settings.server_cpu)


def bot_matches(settings: Settings, command: Command) -> Figures:
    settings = replace(settings, seconds=min(settings.seconds, MAX_SILENT_SECONDS))
    # Settling outlasts the countdown.
    return under_load(settings, command, "--games 500 --settle 4 bot-matches")


def tick_excess(results: Results) -> float:
    beside, alone = (
        results.median(name, "tetris", "tick_p99_ms") for name in ("beside-bots", "10k")
    )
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
        "beside-bots",
        "10,000 players, 200 hard bots",
        "--games 10200 --ramp 3 beside-bots 1 200",
        TICKS,
        STOLEN,
    ),
    Workload(
        "bot-matches",
        "500 hard SRS bots, silent players",
        bot_matches,
        [MATCH_CPU, MATCH_MESSAGES, SHARES],
    ),
    Workload(
        "strength",
        "The bot alone, up to 10,000 rows",
        strength,
        [ROWS, THINKING],
        checkout_only=True,
    ),
]

SECTION = Section(
    [replace(workload, ours_only=True) for workload in WORKLOADS],
    [
        Requirement(
            "Tick error, p99, beside 200 matches against hard, within 2 ms of that without",
            tick_excess,
            "{:+.1f} ms",
            at_most=2,
            timed_by="beside-bots",
        ),
        Requirement(
            "Rows that the bot clears, median of five seeds, at least 10,000",
            lambda results: results.median("strength", "tetris", "median_rows"),
            "{:,.0f}",
            at_least=10_000,
        ),
        against_baseline("CPU of a hard SRS bot match", "bot-matches", MATCH_CPU, 0.25),
    ],
)

"""Recording, and the database: what they cost a game, and how they bear a million results.

Memory per input is the growth of the resident set during the window, over its keys. Short games are
named games of one `drop` each; their rate counts the rows that are in the file when the load stops,
and SQLite's thread shares the server's one CPU. Of the leaderboards and pages of games, the slowest
median counts. A cold build's time varies by a fifth from run to run.
"""

import json
import shutil
import sqlite3
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from http.client import HTTPConnection

from .cold_build import RELEASE, cold_builds
from .full_database import BUSY_NAME, full_database
from .measure import WARM_UP, generate, start_up, under_load
from .model import (
    Command,
    Figures,
    Requirement,
    Results,
    Row,
    RunError,
    Section,
    Settings,
    Workload,
)
from .servers import running
from .solo import CPU, MEMORY, SHARES, START, TICKS, TIMES, ratio

KEPT = {"kept-100k": 100_000, "kept-1m": 1_000_000}
SHORT_GAMES = "--games 1000 --short-games 1200 --short-query"
BOARDS = [
    f"/api/scores/{mode}?by={by}{since}"
    for mode in ("classic", "marathon", "sprint-40")
    for by in ("players", "scripts")
    for since in ("", "&since=week", "&since=day")
]

GROWTH = Row("growth of memory per key, bytes", ("bytes_per_key",), ".2f")
WRITTEN = Row("results written a second", ("results_per_second",), ",.0f")
READING = Row("slowest leaderboard / page of games, ms", ("board_ms", "page_ms"), ".1f")
BUILD = Row(f"this commit / {RELEASE}, s", ("build_s", "release_build_s"), ".0f")


def recorded(settings: Settings, command: Command, arguments: str) -> Figures:
    return under_load(settings, [*command, "--record-all"], arguments)


def beside_short_games(settings: Settings, command: Command, query: str) -> Figures:
    """The database is at its limit, so each result also removes one."""
    full = full_database(command[0], KEPT["kept-100k"])
    path = shutil.copy(full, full.with_name("written.db"))
    command = [*command, "--database", str(path), "--keep", str(KEPT["kept-100k"])]
    with (
        running(command, settings.server_cpu) as server,
        closing(sqlite3.connect(path)) as database,
    ):
        generate(settings, server, WARM_UP)
        start = time.time_ns() // 1000
        arguments = f"--window {settings.seconds} {SHORT_GAMES} {query} players 5"
        figures = generate(settings, server, arguments)
        (written,) = database.execute(
            "SELECT COUNT(*) FROM games WHERE ended > ?", [start]
        ).fetchone()
    for leftover in full.parent.glob("written.db*"):
        leftover.unlink()
    return figures | {"results_per_second": written / figures["short_games_seconds"]}


def answer_ms(connection: HTTPConnection, route: str, key: str, entries: int) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        connection.request("GET", route)
        response = connection.getresponse()
        body = response.read()
        times.append((time.perf_counter() - start) * 1000)
        if response.status != 200 or len(json.loads(body)[key]) < entries:
            raise RunError(f"{route} answered {response.status}, with under {entries} entries")
    return statistics.median(times)


def reading(settings: Settings, command: Command, games: int) -> Figures:
    command = [*command, "--database", str(full_database(command[0], games)), "--keep", str(games)]
    two_weeks_ago = f"after={(int(time.time()) - 14 * 86_400) * 10**6}-{0:016x}"
    queries = ["", two_weeks_ago, f"name={BUSY_NAME}", f"name={BUSY_NAME}&{two_weeks_ago}"]
    with (
        running(command, settings.server_cpu) as server,
        closing(HTTPConnection("127.0.0.1", server.port, timeout=10)) as connection,
    ):
        figures = {
            "board_ms": max(answer_ms(connection, board, "scores", 100) for board in BOARDS),
            "page_ms": max(answer_ms(connection, f"/api/games?{q}", "games", 50) for q in queries),
        }
    return figures | start_up(settings, command)


def slowest_answer(results: Results) -> float:
    return max(results.median(name, "tetris", each) for name in KEPT for each in READING.figures)


def tick_excess(figure: str) -> Callable[[Results], float]:
    return lambda results: (
        results.median("writing", "tetris", figure)
        - results.median("not-writing", "tetris", figure)
    )


WORKLOADS = [
    Workload(
        "5k-recorded",
        "5,000 recorded players, 5 keys/s",
        partial(recorded, arguments="--games 5000 --ramp 1.5 players 5"),
        [CPU, MEMORY, SHARES],
    ),
    Workload(
        "bots-recorded",
        "500 recorded bots",
        partial(recorded, arguments="--games 500 --ramp 0 bots"),
        [CPU, GROWTH],
    ),
    Workload(
        "not-writing",
        "1,000 players, 1,200 short games/s",
        partial(beside_short_games, query="extras=on"),
        [TICKS, SHARES],
    ),
    Workload(
        "writing",
        "The same, with their results in SQLite",
        partial(beside_short_games, query="record=on"),
        [WRITTEN, TICKS, SHARES],
    ),
    *(
        Workload(name, f"{games:,} games kept", partial(reading, games=games), [READING, START])
        for name, games in KEPT.items()
    ),
    Workload("cold-build", "A cold build", cold_builds, [BUILD]),
]

SECTION = Section(
    [replace(workload, checkout_only=True) for workload in WORKLOADS],
    [
        Requirement(
            "CPU of a recorded game, 5,000 players, at most 1.05x an unrecorded one's",
            ratio(("5k-recorded", "tetris"), ("5k", "tetris"), CPU),
            TIMES,
            at_most=1.05,
        ),
        Requirement(
            "CPU of a recorded game, bots, at most 1.05x an unrecorded one's",
            ratio(("bots-recorded", "tetris"), ("bots", "tetris"), CPU),
            TIMES,
            at_most=1.05,
        ),
        Requirement(
            "Memory per recorded input, at most 4 bytes",
            lambda results: results.median("bots-recorded", "tetris", "bytes_per_key"),
            "{:.2f}",
            at_most=4,
        ),
        Requirement(
            "Results written to SQLite, at least 1,000 a second",
            lambda results: results.median("writing", "tetris", "results_per_second"),
            "{:,.0f}",
            at_least=1000,
        ),
        *(
            Requirement(
                f"Tick error, {rank}, while results are written, no more than without",
                tick_excess(f"tick_{rank}_ms"),
                "{:+.2f} ms",
                at_most=0,
                timed_by="writing",
            )
            for rank in ("p50", "p99")
        ),
        Requirement(
            "A leaderboard or a page of games, with 100,000 and 1,000,000 kept, under 20 ms",
            slowest_answer,
            "{:.1f} ms",
            at_most=20,
        ),
        Requirement(
            "Start to first message with 1,000,000 games kept, less than Bun's",
            ratio(("kept-1m", "tetris"), ("start", "bun"), START),
            TIMES,
            at_most=1,
        ),
        Requirement(
            f"A cold build, at most 1.25x as long as that of {RELEASE}",
            lambda results: (
                results.median("cold-build", "tetris", "build_s")
                / results.median("cold-build", "tetris", "release_build_s")
            ),
            TIMES,
            at_most=1.25,
        ),
    ],
)

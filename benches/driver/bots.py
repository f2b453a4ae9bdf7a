"""The expert's strength and the cost of tournaments, by `tetris tournament` on every CPU.

The expert meets `hard` on seeds 1 to 100 under SRS, both at 3 pieces a second. The tick error
beside the round robin is that of a plain game on its server.
"""

import json
import shlex
import subprocess
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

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

SOLO = "--solo --games 200 --pieces 1000 --rules srs"
MATCHES = "--games 100 --jobs 100 --rules srs --pace 3"
CROWD = "--games 1 --jobs 60 --rules srs --pace 3 --seconds 4"
TICK = 0.5


def command(binary: str, words: str) -> Command:
    return [binary, "tournament", "--json", "--port=0", "--database=:memory:", *shlex.split(words)]


def run_tournament(binary: str, words: str) -> Any:
    """Its JSON report."""
    done = subprocess.run(command(binary, words), capture_output=True, text=True)
    if done.returncode:
        raise RunError(done.stderr.strip()[-200:])
    return json.loads(done.stdout)


def report(binary: str, words: str) -> tuple[dict[str, Any], float]:
    """The standings by name, and the seconds that the command took."""
    start = time.perf_counter()
    standings = run_tournament(binary, words)["standings"]
    return {each["name"]: each for each in standings}, time.perf_counter() - start


@cache
def alone(binary: str) -> Figures:
    figures = {}
    for level in ("hard", "expert"):
        standings, figures[f"{level}_s"] = report(binary, f"{level} {SOLO}")
        figures[f"{level}_attack"] = standings[level]["attack_per_piece"]
    return figures


@cache
def against_hard(binary: str) -> Figures:
    expert = report(binary, f"expert hard {MATCHES}")[0]["expert"]
    return {result: expert[result] for result in ("wins", "losses", "draws")}


def tick_errors(address: str) -> list[float]:
    """Of plain games, in ms, for as long as the server runs."""
    errors = []
    try:
        while True:
            with connect(f"ws://{address}/ws") as socket:
                socket.recv()
                start = time.perf_counter()
                for tick in range(1, 40):
                    socket.recv()
                    errors.append(1000 * abs(time.perf_counter() - start - tick * TICK))
    except (ConnectionClosed, OSError):
        return sorted(errors)


@cache
def crowd(binary: str) -> Figures:
    entrants, pipe = "easy normal hard expert expert expert " * 5, subprocess.PIPE
    with subprocess.Popen(command(binary, entrants + CROWD), stdout=pipe, stderr=pipe) as process:
        assert process.stderr
        errors = tick_errors(process.stderr.readline().decode().split("/")[2])
        games = json.loads(process.communicate()[0])["games"]
    played = sum(not any(side["trouble"] for side in game["results"]) for game in games)
    return {"played": played, "tick_p50": errors[len(errors) // 2], "tick_max": errors[-1]}


def once(measure: Callable[[str], Figures]) -> Callable[[Settings, Command], Figures]:
    return lambda _settings, server: measure(server[0])


def figure(workload: str, name: str) -> Callable[[Results], float]:
    return lambda results: results.median(workload, "tetris", name)


WORKLOADS = [
    Workload(
        "bots-alone",
        "200 SRS games of 1,000 pieces",
        once(alone),
        [
            Row("rows sent a piece, hard / expert", ("hard_attack", "expert_attack"), ".3f"),
            Row("seconds, hard / expert", ("hard_s", "expert_s"), ".1f"),
        ],
    ),
    Workload(
        "expert-matches",
        "Expert against hard",
        once(against_hard),
        [Row("wins / losses / draws", ("wins", "losses", "draws"), ".0f")],
    ),
    Workload(
        "round-robin",
        "A round robin of 30",
        once(crowd),
        [
            Row("matches without a forfeit, of 435", ("played",), ".0f"),
            Row("tick error, p50 / max, ms", ("tick_p50", "tick_max"), ".1f"),
        ],
    ),
]

SECTION = Section(
    [replace(workload, checkout_only=True) for workload in WORKLOADS],
    [
        Requirement(
            "The expert alone, at least 0.6 rows sent a piece",
            figure("bots-alone", "expert_attack"),
            "{:.3f}",
            at_least=0.6,
        ),
        Requirement(
            "The expert against hard at equal pace, at least 90 wins of 100",
            figure("expert-matches", "wins"),
            "{:.0f}",
            at_least=90,
        ),
        *(
            Requirement(
                f"200 seeds of 1,000 pieces for {level}, within 30 s",
                figure("bots-alone", f"{level}_s"),
                "{:.1f} s",
                at_most=30,
            )
            for level in ("hard", "expert")
        ),
        Requirement(
            "Tick error beside a round robin of 30, within the autograder's 50 ms",
            figure("round-robin", "tick_max"),
            "{:.1f} ms",
            at_most=50,
        ),
    ],
)

"""Players: what a key costs a game, and how ladders and profiles bear a million results.

The profile is that of the bot that has played every other game. Of the ladders and of the
leaderboards, the slowest median counts.
"""

import json
from contextlib import closing
from dataclasses import replace
from functools import partial
from http.client import HTTPConnection

from .database import BOARDS, answer_ms
from .full_database import BUSY_NAME, GAMES_A_PLAYER, full_database
from .measure import WARM_UP, generate
from .model import Command, Figures, Requirement, Row, RunError, Section, Settings, Workload
from .servers import running
from .solo import CPU, SHARES, TIMES, ratio

SIZES = {"players-1k": 1000, "players-10k": 10_000}
LADDERS = [
    f"/api/ratings/{rules}?by={by}" for rules in ("classic", "srs") for by in ("players", "scripts")
]
ANSWERS = {
    what: Row(f"a {what}, ms", (f"{what}_ms",), ".2f")
    for what in ("ladder", "profile", "leaderboard")
}


def reading(settings: Settings, command: Command, players: int) -> Figures:
    path = full_database(command[0], players * GAMES_A_PLAYER)
    with (
        running([*command, "--database", str(path)], settings.server_cpu) as server,
        closing(HTTPConnection("127.0.0.1", server.port, timeout=10)) as connection,
    ):
        return {
            "ladder_ms": max(answer_ms(connection, each, "ratings", 100) for each in LADDERS),
            "profile_ms": answer_ms(connection, f"/api/players/{BUSY_NAME}", "opponents", 500),
            "leaderboard_ms": max(answer_ms(connection, each, "scores", 100) for each in BOARDS),
        }


def with_key(settings: Settings, command: Command) -> Figures:
    with running(command, settings.server_cpu) as server:
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=10)) as connection:
            connection.request("POST", "/api/players", json.dumps({"name": "Ada"}))
            response = connection.getresponse()
            if response.status != 201:
                raise RunError(f"a claim answered {response.status}")
            query = f"--query key={json.load(response)['key']}"
        generate(settings, server, f"{query} {WARM_UP}")
        arguments = f"{query} --window {settings.seconds} --games 5000 --ramp 1.5 players 5"
        return generate(settings, server, arguments)


WORKLOADS = [
    Workload("5k-keyed", "5,000 players with a key, 5 keys/s", with_key, [CPU, SHARES]),
    *(
        Workload(
            name,
            f"{players:,} players and {players * GAMES_A_PLAYER:,} games kept",
            partial(reading, players=players),
            list(ANSWERS.values()),
        )
        for name, players in SIZES.items()
    ),
]

SECTION = Section(
    [replace(workload, checkout_only=True) for workload in WORKLOADS],
    [
        Requirement(
            "CPU per message with a key, 5,000 players, at most 1.05x that without",
            ratio(("5k-keyed", "tetris"), ("5k", "tetris"), CPU),
            TIMES,
            at_most=1.05,
        ),
        *(
            Requirement(
                f"A {what} with 1,000,000 games and 10,000 players, at most 2x that with a tenth",
                ratio(("players-10k", "tetris"), ("players-1k", "tetris"), row),
                TIMES,
                at_most=2,
            )
            for what, row in ANSWERS.items()
        ),
    ],
)

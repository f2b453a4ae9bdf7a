"""Rounds of many players: on one server, across several, and on the page.

A round is measured once its boards are half full. Across servers, the players are spread evenly.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from http.client import HTTPConnection

from .browser import PLAYING, distant_page, percentiles
from .cluster import joined_servers
from .measure import WARM_UP, generate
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
from .pixels import at_distance, time_keys
from .servers import Server, running
from .solo import TIMES, ratio
from .timed import FRAME_MS, delay

# The players' piles would reach the top after 12 s.
MAX_SECONDS = 4
PIXEL_KEYS = 50

SHARE = Row("CPU in use", ("server_cpu_share",), ".1%")
PLAYER_CPU = Row("CPU per player-second, µs", ("cpu_us_per_player",), ".0f")
TRAFFIC = Row("to each player, KB/s", ("kb_per_player",), ".1f")
MESSAGES = Row("broker messages per player-second", ("broker_messages",), ".1f")
PIXELS = [delay("among 100 boards", "pixel_party"), delay("alone", "pixel_0")]


def new_party(server: Server, players: int) -> str:
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=10)) as connection:
        connection.request("POST", "/api/parties", json.dumps({"players": players}))
        response = connection.getresponse()
        if response.status != 201:
            raise RunError(f"a new party got status {response.status}")
        return str(json.load(response)["code"])


def play_round(settings: Settings, server: Server, players: int, options: str) -> Figures:
    """Each player has a lobby socket, and the projector has one more."""
    sockets = f"--games {2 * players + 1} --window {min(settings.seconds, MAX_SECONDS)}"
    party = f"party {new_party(server, players)} {players + 1}"
    figures = generate(settings, server, f"{options} {sockets} {party}")
    received = figures["lobby_bytes"] / (players + 1) + figures["game_bytes"] / players
    return figures | {
        "cpu_us_per_player": figures["server_cpu_share"] * 1e6 / players,
        "kb_per_player": received / figures["seconds"] / 1000,
    }


def on_one_server(settings: Settings, command: Command, players: int) -> Figures:
    with running(command, settings.server_cpu) as server:
        generate(settings, server, WARM_UP)
        # By then the boards are half full.
        return play_round(settings, server, players, "--settle 9")


def across(settings: Settings, command: Command, servers: int, players: int) -> Figures:
    with joined_servers(settings, command, servers) as (first, options):
        return play_round(settings, first, players, f"{options} --settle 4")


def pixels_in_a_crowd(settings: Settings, command: Command) -> Figures:
    with distant_page(settings, command, 0) as (page, server), ThreadPoolExecutor() as pool:
        code = new_party(server, 100)
        page.goto(f"/?party={code}")
        page.click("#party-ready")
        page.wait_for_selector("#party-members [data-state=Ready]")
        crowd = pool.submit(
            generate, settings, server, f"--games 99 --settle 4 --window 9 party {code} 0"
        )
        page.wait_for_selector(f"{PLAYING} #field-boards li:nth-child(99)")
        samples = time_keys(page, PIXEL_KEYS)
        if crowd.done():
            raise RunError("the other players stopped before the last key")
        crowd.result()
    return percentiles("pixel_party", samples) | at_distance(settings, command, 0, PIXEL_KEYS)


def pixel_excess(results: Results) -> float:
    crowd, alone = (results.median("party-pixels", "tetris", row.figures[1]) for row in PIXELS)
    return crowd - alone


WORKLOADS = [
    *(
        Workload(
            f"party-{players}",
            f"A party of {players}, 5 keys/s",
            partial(on_one_server, players=players),
            [SHARE, PLAYER_CPU, TRAFFIC],
        )
        for players in (10, 100)
    ),
    *(
        Workload(
            f"party-{players}-on-{servers}",
            f"A party of {players} on {servers} servers",
            partial(across, servers=servers, players=players),
            [MESSAGES],
        )
        for servers in (2, 4)
        for players in (10, 100)
    ),
    Workload("party-pixels", "Key to changed pixel, in a party", pixels_in_a_crowd, PIXELS),
]

SECTION = Section(
    [replace(workload, checkout_only=True) for workload in WORKLOADS],
    [
        Requirement(
            "A round of 100 with a projector, under a quarter of one core",
            lambda results: results.median("party-100", "tetris", "server_cpu_share"),
            "{:.1%}",
            at_most=0.25,
        ),
        Requirement(
            "A round of 100, under 50 KB/s to each player",
            lambda results: results.median("party-100", "tetris", "kb_per_player"),
            "{:.1f} KB/s",
            at_most=50,
        ),
        Requirement(
            "CPU per player, 100 in a round, at most 2x that of 10",
            ratio(("party-100", "tetris"), ("party-10", "tetris"), PLAYER_CPU),
            TIMES,
            at_most=2,
        ),
        Requirement(
            f"Key to changed pixel, p95, among 100 boards within {FRAME_MS} ms of that alone",
            pixel_excess,
            "{:+.1f} ms",
            at_most=FRAME_MS,
        ),
        *(
            Requirement(
                f"Broker messages per player on {servers} servers, no more with 100 than with 10",
                ratio(
                    (f"party-100-on-{servers}", "tetris"),
                    (f"party-10-on-{servers}", "tetris"),
                    MESSAGES,
                ),
                TIMES,
                at_most=1,
            )
            for servers in (2, 4)
        ),
    ],
)

"""Several servers on one broker. They all share the server's CPU."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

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
from .multiplayer import TO_OPPONENT
from .servers import START_TIMEOUT, Server, pinned, running
from .solo import CPU, MEMORY, REPLY, TIMES

MESSAGES = Row("broker messages per match-second", ("broker_messages",), ".1f")
EACH = Row("per broker message, bytes / its CPU, µs", ("broker_bytes", "broker_cpu_us"), ".0f")
PIPED_CPU = Row("CPU per player-second, local / piped, µs", ("local_cpu_us", "piped_cpu_us"), ".1f")
PIPED_RATIO = Row("piped over local", ("piped_ratio",), ".2f")


@dataclass(frozen=True)
class Broker:
    url: str
    # What the load generator needs in order to measure it.
    arguments: str


@contextmanager
def broker(cpu: int | None) -> Iterator[Broker]:
    program = shutil.which("nats-server", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        raise RunError("nats-server is missing: run `apt-get install nats-server`")
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "-a", "127.0.0.1", "-p", "-1", "-m", "-1", "--ports_file_dir", folder]
        with subprocess.Popen(pinned(cpu, command), stderr=subprocess.DEVNULL) as process:
            try:
                deadline = time.monotonic() + START_TIMEOUT
                while not (text := "".join(map(Path.read_text, Path(folder).iterdir()))):
                    pause_until(deadline, "the broker did not start")
                ports = json.loads(text)
                monitor = ports["monitoring"][0].rpartition(":")[2]
                arguments = f"--broker-pid {process.pid} --broker-monitor {monitor}"
                yield Broker(ports["nats"][0], arguments)
            finally:
                process.kill()


def pause_until(deadline: float, error: str) -> None:
    if time.monotonic() > deadline:
        raise RunError(error)
    time.sleep(0.02)


def is_connected(server: Server) -> bool:
    direct = build_opener(ProxyHandler({}))
    with direct.open(f"http://127.0.0.1:{server.port}/healthz", timeout=5) as health:
        return bool(json.load(health)["cluster"] == "connected")


@contextmanager
def joined_servers(
    settings: Settings, command: Command, count: int
) -> Iterator[tuple[Server, str]]:
    """The first server, and the load generator's options for the others and the broker."""
    with ExitStack() as stack:
        nats = stack.enter_context(broker(settings.server_cpu))
        first, *others = servers = [
            stack.enter_context(running([*command, "--nats", nats.url], settings.server_cpu))
            for _ in range(count)
        ]
        deadline = time.monotonic() + START_TIMEOUT
        while not all(map(is_connected, servers)):
            pause_until(deadline, "a server did not reach the broker")
        generate(settings, first, WARM_UP)
        ports = "".join(f" --port {other.port} --other-pid {other.pid}" for other in others)
        yield first, f"{ports} {nats.arguments}"


def clustered(settings: Settings, command: Command, count: int, arguments: str) -> Figures:
    with joined_servers(settings, command, count) as (first, options):
        return generate(settings, first, f"{options} --window {settings.seconds} {arguments}")


def workload(name: str, title: str, count: int, arguments: str, *rows: Row) -> Workload:
    run = partial(clustered, count=count, arguments=arguments)
    return Workload(name, title, run, list(rows), ours_only=True)


def matches(name: str, where: str, count: int, *rows: Row) -> Workload:
    arguments = "--games 200 --settle 4 matches 5"
    return workload(name, f"100 matches, 5 keys/s, {where}", count, arguments, TO_OPPONENT, *rows)


def piped(settings: Settings, command: Command) -> Figures:
    """On two servers, each match has one local player and one who is piped."""
    arguments = "--games 1000 --settle 4 matches 5"
    one, two = (clustered(settings, command, count, arguments) for count in (1, 2))
    local = one["cpu_us_per_player_second"]
    mean = two["cpu_us_per_player_second"] + two["others_cpu_us_per_player_second"]
    cost = 2 * mean - local
    return {**two, "local_cpu_us": local, "piped_cpu_us": cost, "piped_ratio": cost / local}


def reply_excess(results: Results) -> float:
    joined, alone = (results.median(name, "tetris", "reply_p50_ms") for name in ("1k-nats", "1k"))
    return joined - alone


SECTION = Section(
    [
        workload(
            "1k-nats", "1,000 players, with --nats", 1, "--games 1000 players 5", CPU, REPLY, MEMORY
        ),
        matches("one-server", "within a server", 1),
        matches("two-servers", "across two", 2, MESSAGES, EACH),
        matches("four-servers", "across four", 4, MESSAGES),
        Workload(
            "piped",
            "500 matches, 5 keys/s, across two servers",
            piped,
            [PIPED_CPU, PIPED_RATIO, TO_OPPONENT],
            ours_only=True,
        ),
    ],
    [
        Requirement(
            "Solo key to reply, p50, with --nats, within 0.1 ms of that without",
            reply_excess,
            "{:+.2f} ms",
            at_most=0.1,
            timed_by="1k-nats",
        ),
        Requirement(
            "CPU of a piped player over both servers, at most 3x a local one's",
            lambda results: results.median("piped", "tetris", "piped_ratio"),
            TIMES,
            at_most=3,
        ),
    ],
)

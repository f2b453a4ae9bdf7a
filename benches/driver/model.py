"""What a section of the table is made of, and the figures that fill it."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass, field

Command = list[str]
Figures = dict[str, float]
PEER_NAMES = ["floor", "bun", "node", "aiohttp"]
# The column of an earlier release.
BASELINE = "baseline"


class RunError(Exception):
    """A run that cannot be trusted, and so gives no figures."""


class NotMeasuredError(Exception):
    """A figure whose runs failed or were not chosen."""


@dataclass(frozen=True)
class Settings:
    """What all runs share."""

    load: str
    seconds: float
    server_cpu: int | None
    load_cpu: int
    match_seconds: float


@dataclass
class Results:
    servers: list[str]
    # By workload, then server: each run's figures, or why it failed.
    runs: dict[str, dict[str, list[Figures | str]]] = field(default_factory=dict)

    def add(self, workload: str, server: str, run: Figures | str) -> None:
        self.runs.setdefault(workload, {}).setdefault(server, []).append(run)

    def median(self, workload: str, server: str, figure: str) -> float:
        """One failed run voids the figure: a median of the survivors would flatter the server."""
        runs = self.runs.get(workload, {}).get(server, [])
        if any(isinstance(run, str) for run in runs):
            raise NotMeasuredError("failed")
        values = [run[figure] for run in runs if isinstance(run, dict) and figure in run]
        if not runs or len(values) < len(runs):
            raise NotMeasuredError("not measured")
        return statistics.median(values)

    def rounds(self) -> list["Results"]:
        """Each round by itself. Its runs were close in time, so they are the ones to compare."""
        rounds: dict[int, Results] = {}
        for workload, servers in self.runs.items():
            for server, runs in servers.items():
                for number, run in enumerate(runs):
                    rounds.setdefault(number, Results(self.servers)).add(workload, server, run)
        return list(rounds.values())

    def failures(self) -> list[str]:
        return [
            f"{workload} on {server}, round {number}: {run}"
            for workload, servers in self.runs.items()
            for server, runs in servers.items()
            for number, run in enumerate(runs, 1)
            if isinstance(run, str)
        ]


@dataclass(frozen=True)
class Row:
    """One or more figures of a workload, each formatted by `style`."""

    label: str
    figures: tuple[str, ...]
    style: str
    # Whether a busy load generator distorts it.
    timed: bool = False


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    run: Callable[[Settings, Command], Figures]
    rows: list[Row]
    # Whether it needs more of the protocol than the peers have.
    ours_only: bool = False
    # Whether it needs this checkout's library or engine, and so says nothing of another build.
    checkout_only: bool = False

    def suits(self, server: str) -> bool:
        if self.checkout_only:
            return server == "tetris"
        return not (self.ours_only and server in PEER_NAMES)


@dataclass(frozen=True)
class Requirement:
    """Bounds on a value that is worked out for each round."""

    text: str
    value: Callable[[Results], float]
    style: str
    at_least: float = -math.inf
    at_most: float = math.inf
    # The workload whose speed it compares, if a busy load generator could hide a difference.
    timed_by: str | None = None


@dataclass(frozen=True)
class Section:
    workloads: list[Workload]
    requirements: list[Requirement]

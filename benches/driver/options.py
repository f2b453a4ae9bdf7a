"""The command line."""

import argparse
import shutil
from collections.abc import Callable
from pathlib import Path

from .model import BASELINE, PEER_NAMES

SERVERS = ["tetris", *PEER_NAMES]
# The players' games end after about 50 s, and connecting them takes some of that.
MAX_SECONDS = 30
# What runs unless other workloads or servers are asked for.
HEADLINE_WORKLOADS = ["1k", "5k", "10k", "saturated", "bots", "start", "piped"]
HEADLINE_SERVERS = ["tetris", "floor", "bun"]


def parse(workloads: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="make bench ARGS=", description="Compares the server's cost with its peers'."
    )
    add = parser.add_argument
    for flag, known in (("--workloads", workloads), ("--servers", SERVERS)):
        add(flag, type=some_of(known), metavar="A,B", help=", ".join(known))
    add("--all", action="store_true", help="run every workload on every server, for about an hour")
    add("--runs", type=int, default=5, help="rounds to take the median of (default 5)")
    add("--seconds", type=float, default=2, help="length of each measured window (default 2)")
    add("--match-seconds", type=float, default=300, help="play in `corrections` (default 300)")
    add(
        "--also",
        type=named_program,
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="another build of the server, as one more column; may be repeated",
    )
    add(
        "--baseline",
        type=executable,
        metavar="PATH",
        help="an earlier release, as one more column and with requirements of its own",
    )
    add("--unpinned", action="store_true", help="let the servers use every CPU")
    add("--json", type=Path, metavar="PATH", help="save every run's figures")
    for name in ("tetris", "floor", "load"):
        add(f"--{name}", type=executable, metavar="PATH", help=f"use this {name}, not a new build")
    chosen = parser.parse_args()
    everything = chosen.all or chosen.workloads is not None
    chosen.servers = chosen.servers or (SERVERS if everything else HEADLINE_SERVERS)
    chosen.workloads = chosen.workloads or (workloads if everything else HEADLINE_WORKLOADS)
    if chosen.runs < 1:
        parser.error("--runs must be at least 1")
    if not 0.5 <= chosen.seconds <= MAX_SECONDS:
        parser.error(f"--seconds must be from 0.5 to {MAX_SECONDS}")
    if not 10 <= chosen.match_seconds <= 3600:
        parser.error("--match-seconds must be from 10 to 3600")
    if chosen.baseline:
        chosen.also.insert(0, (BASELINE, chosen.baseline))
    names = SERVERS + [name for name, _ in chosen.also]
    if len(set(names)) < len(names):
        parser.error("each --also needs a name that no other server has")
    if chosen.json and not chosen.json.parent.is_dir():
        parser.error(f"--json: there is no folder {chosen.json.parent}")
    return chosen


def some_of(known: list[str]) -> Callable[[str], list[str]]:
    def names(text: str) -> list[str]:
        given = text.split(",")
        if not set(given) <= set(known):
            raise argparse.ArgumentTypeError(f"choose from {', '.join(known)}")
        return [name for name in known if name in given]

    return names


def executable(path: str) -> str:
    if found := shutil.which(path):
        return found
    raise argparse.ArgumentTypeError(f"{path} is not a program")


def named_program(text: str) -> tuple[str, str]:
    name, _, path = text.partition("=")
    if not (name and path):
        raise argparse.ArgumentTypeError("give NAME=PATH")
    return name, executable(path)

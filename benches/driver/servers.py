"""Builds, starts and stops the servers."""

import argparse
import json
import os
import re
import select
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .model import Command, RunError

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "benches" / "peers"
START_TIMEOUT = 20


@dataclass(frozen=True)
class Server:
    pid: int
    port: int


def program(kind: str, name: str) -> str:
    """Builds one cargo target for release, and returns its path."""
    build = ["cargo", "build", "--locked", "--release", f"--{kind}", name]
    build.append("--message-format=json-render-diagnostics")
    done = subprocess.run(build, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    for message in map(json.loads, done.stdout.splitlines()):
        if message.get("executable") and message["target"]["name"] == name:
            return str(message["executable"])
    sys.exit(f"cannot build {name}")


def commands(chosen: argparse.Namespace) -> dict[str, Command]:
    def command(name: str) -> Command:
        if name == "tetris":
            return [chosen.tetris or program("bin", "tetris"), "--port=0", "--database=:memory:"]
        if name == "floor":
            return [chosen.floor or program("bench", "floor")]
        return {
            "bun": [str(PEERS / "node_modules/.bin/bun"), str(PEERS / "bun_server.js")],
            "node": ["node", str(PEERS / "node_server.js")],
            "aiohttp": [sys.executable, str(PEERS / "aiohttp_server.py")],
        }[name]

    others = {name: [path, "--port", "0"] for name, path in chosen.also}
    return {name: command(name) for name in chosen.servers} | others


def pinned(cpu: int | None, command: Command) -> Command:
    return command if cpu is None else ["taskset", "--cpu-list", str(cpu), *command]


@contextmanager
def running(command: Command, cpu: int | None) -> Iterator[Server]:
    # The caller's settings must not lift a limit, change the host or number on logs.
    env = {k: v for k, v in os.environ.items() if not k.startswith(("TETRIS_", "RUST_LOG"))}
    with subprocess.Popen(
        pinned(cpu, command), env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            assert process.stdout
            ready, _, _ = select.select([process.stdout], [], [], START_TIMEOUT)
            line = process.stdout.readline() if ready else ""
            address = re.fullmatch(r"listening on http://127\.0\.0\.1:(\d+)\n", line)
            if not address:
                raise RunError(f"`{' '.join(command)}` did not start: its first line is {line!r}")
            yield Server(process.pid, int(address[1]))
        finally:
            process.kill()

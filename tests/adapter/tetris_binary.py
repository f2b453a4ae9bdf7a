"""Builds the server and runs it as a child process."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Server:
    url: str  # http://HOST:PORT, with no trailing slash
    port: int
    process: subprocess.Popen[str]


def find_or_build(profile: str) -> Path:
    """Returns $TETRIS_BIN if it is set, or else a fresh build in this Cargo profile."""
    if given := os.environ.get("TETRIS_BIN"):
        return Path(given).resolve(strict=True)
    # Cargo reports where its output went, however the target folder is configured.
    report = "--message-format=json-render-diagnostics"
    command = ["cargo", "build", "--locked", "--bin=tetris", f"--profile={profile}", report]
    artifacts = map(json.loads, subprocess.check_output(command, cwd=ROOT).splitlines())
    return next(Path(each["executable"]) for each in artifacts if each.get("executable"))


@contextmanager
def running(binary: Path, *flags: str) -> Iterator[Server]:
    """Runs a server on a free port until the block ends or this process dies."""
    with ExitStack() as stack:
        # A test's games go into no database that the shell names, whichever port `flags` ask for.
        command = [str(binary), "--port", "0", "--database", ":memory:", *flags]
        process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(process.kill)

        # A killed Python runs no clean-up, but its pipes do close, and that ends this `read`.
        command = ["sh", "-c", f"read -r _; kill -KILL {process.pid}"]
        guard = stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE))
        stack.callback(guard.kill)

        assert process.stdout is not None
        line = process.stdout.readline()
        listening = re.fullmatch(r"listening on (http://.+:(\d+))\n", line)
        if not listening:
            raise RuntimeError(f"{binary} did not start (see its stderr); it printed {line!r}")
        yield Server(listening[1], int(listening[2]), process)

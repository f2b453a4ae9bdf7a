"""How long a first `make start` compiles, against the release before the database."""

import os
import subprocess
import tempfile
import time
from functools import cache

from .model import Command, Figures, RunError, Settings
from .servers import ROOT

RELEASE = "93aec27"


@cache
def build_seconds(commit: str, profile: str) -> float:
    """The crates are downloaded first, so the network is not in it."""
    env = {name: value for name, value in os.environ.items() if name != "CARGO_TARGET_DIR"}
    with tempfile.TemporaryDirectory() as clone:

        def run(*command: str) -> None:
            done = subprocess.run(command, cwd=clone, env=env, capture_output=True, text=True)
            if done.returncode:
                raise RunError(f"`{' '.join(command)}` failed: {done.stderr.strip()[-200:]}")

        run("git", "clone", "--no-checkout", str(ROOT), ".")
        run("git", "checkout", commit)
        run("cargo", "fetch", "--locked")
        start = time.perf_counter()
        run("cargo", "build", "--locked", f"--profile={profile}")
        return time.perf_counter() - start


def cold_builds(_settings: Settings, _server: Command) -> Figures:
    now, then = build_seconds("HEAD", "quick"), build_seconds(RELEASE, "release")
    return {"build_s": now, "release_build_s": then}

"""The real page in Chromium, at some distance from a fresh server."""

import math
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Error, Page, sync_playwright

from .model import Command, RunError, Settings
from .relay import Relay
from .servers import Server, running

ROUND_TRIP_MS = 150
PLAYING = "#stage:not([inert])"


@contextmanager
def distant_page(
    settings: Settings, command: Command, round_trip_ms: float, jitter_ms: float = 0
) -> Iterator[tuple[Page, Server]]:
    """The page is blank, and its relative addresses lead through the relay."""
    program = shutil.which(os.environ.get("CHROMIUM") or "chromium")
    if not program:
        raise RunError("Chromium is missing: run `apt-get install chromium`, or set $CHROMIUM")
    with (
        running(command, settings.server_cpu) as server,
        Relay(server.port, round_trip_ms, jitter_ms) as relay,
        sync_playwright() as playwright,
    ):
        try:
            with playwright.chromium.launch(executable_path=program) as browser:
                yield browser.new_page(base_url=relay.url), server
        except Error as error:
            raise RunError(error.message.partition("\n")[0]) from error


def percentiles(name: str, samples: list[float]) -> dict[str, float]:
    """By nearest rank."""
    ranked = sorted(samples)
    return {f"{name}_p{p}_ms": ranked[math.ceil(len(ranked) * p / 100) - 1] for p in (50, 95)}

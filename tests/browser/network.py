"""Fixtures that put a relay between a page and its server, for `pytest_plugins`."""

import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parents[2]))

from benches.driver.relay import Relay


@pytest.fixture
def relay_to():
    """`relay_to(port, round_trip_ms)` starts a relay, and stops it when the test ends."""
    with ExitStack() as relays:
        yield lambda *arguments: relays.enter_context(Relay(*arguments))


@pytest.fixture
def relay(relay_to, server):
    return relay_to(server.port)

"""Fixtures for every Python test, and the rule that CI skips nothing."""

import os
from contextlib import ExitStack

import pytest

import tetris_binary
from debug_server import DebugServer

DEBUG_SERVER = pytest.StashKey[DebugServer]()


@pytest.fixture(scope="session")
def binary():
    """The path of $TETRIS_BIN, or else of a fresh debug build."""
    return tetris_binary.find_or_build("dev")


@pytest.fixture
def serve(request):
    """`serve(*flags)` starts a server on a free port, and stops it when the test ends.

    With no flags it is the server at $TETRIS_URL, if that is set, whose replays outlast the test.
    """

    def start(*flags):
        if not flags and (url := os.environ.get("TETRIS_URL")):
            return request.node.stash.setdefault(DEBUG_SERVER, DebugServer(url))
        binary = request.getfixturevalue("binary")
        return servers.enter_context(tetris_binary.running(binary, *map(str, flags)))

    with ExitStack() as servers:
        yield start


def fail_if_skipped_in_ci(report):
    """CI can install all that the tests need, so a skip there would hide a broken set-up."""
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        _path, _line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"nothing may be skipped when CI=true. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    report = fail_if_skipped_in_ci((yield))
    if report.failed and (server := item.stash.get(DEBUG_SERVER, None)):
        report.sections.append(("Replays", "\n".join(server.replays())))
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))

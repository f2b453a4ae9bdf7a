"""Fixtures for every Python test, and the rule that CI skips nothing."""

import os
from contextlib import ExitStack

import pytest

import tetris_binary


@pytest.fixture(scope="session")
def binary():
    """The path of $TETRIS_BIN, or else of a fresh debug build."""
    return tetris_binary.find_or_build("dev")


@pytest.fixture
def serve(binary):
    """`serve(*flags)` starts a server on a free port, and stops it when the test ends."""
    with ExitStack() as servers:
        yield lambda *flags: servers.enter_context(tetris_binary.running(binary, *map(str, flags)))


def fail_if_skipped_in_ci(report):
    """CI can install all that the tests need, so a skip there would hide a broken set-up."""
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        _path, _line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"nothing may be skipped when CI=true. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))

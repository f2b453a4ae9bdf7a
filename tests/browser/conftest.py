"""Chromium, and pages that fail their test on any script error or CSP violation."""

import json
import os
import re
import shutil
import socket
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from .player import PATIENCE_S, Player
from .tabs import Tabs

# A tab keeps its process from page to page, and nothing emulates a GPU.
FLAGS = [
    "--renderer-process-limit=1",
    "--disable-site-isolation-trials",
    "--disable-gpu",
    "--disable-software-rasterizer",
]

REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`);
});
"""

# From the first key on, an open sound device takes more CPU than the rest of the page.
NO_SOUND_DEVICE = "delete window.AudioContext;"

# On a busy machine a test's press can outlast the usual delay, and would then repeat.
NO_REPEATS = {"delay": 1000, "softDrop": 1000}


def saving(settings):
    # The question of a name would take the keyboard from a test that lingers on an end card.
    saved = json.dumps({"version": 1, "settings": {"nameAsked": True, **settings}})
    return f"if (location.host) localStorage.tetris ??= {json.dumps(saved)};"


# Playwright's sync API keeps an event loop running, so it must stop before any asyncio test.
@pytest.fixture(scope="package")
def tabs():
    # The whole browser builds a window for each test, which costs more than most tests do.
    path = shutil.which(os.environ.get("CHROMIUM") or "chromium-headless-shell")
    if not path:
        pytest.skip("run `apt-get install chromium-headless-shell`, or set $CHROMIUM to a Chromium")
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield Tabs(browser)
        browser.close()


@pytest.fixture(scope="package")
def port():
    """While it is bound, only a server that asks for it by number can have it."""
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture
def server(serve, port):
    """A new server at the last one's address, so that the tabs' caches hold its files."""
    return serve("--port", port)


@pytest.fixture
def visit(tabs):
    """`visit(url, before=script, settings=saved, **context_options)` opens a `Player`'s page."""
    errors = []

    def open_page(url, before="", settings=NO_REPEATS, sound=False, **options):
        script = REPORT_VIOLATIONS + ("" if sound else NO_SOUND_DEVICE)
        script += (saving(settings) if settings else "") + before
        page = pages.enter_context(tabs.borrow(script, **options))
        page.on("pageerror", lambda error: errors.append(error.message))
        player = Player(page)
        page.goto(url)
        return player

    with ExitStack() as pages:
        yield open_page
    assert errors == []


@pytest.fixture
def play(visit, server):
    """`play(query)` opens a game without gravity and waits until it can be played."""

    def start(query, **options):
        player = visit(f"{server.url}/?gravity=off&{query}", **options)
        player.expect_playing()
        return player

    return start


@pytest.fixture
def scripted(visit, server):
    """`scripted(query)` opens a thin client whose messages the test writes: (player, send)."""

    def start(query, **options):
        player = visit("about:blank", **options)
        routes = []
        player.page.route_web_socket(re.compile(r"/ws\?"), lambda route: routes.append(route))
        player.page.goto(f"{server.url}/?timed=off&{query}")

        def send(message, socket=0):
            player.expect_equal(lambda: len(routes) > socket, True)
            routes[socket].send(json.dumps(message))

        return player, send

    return start

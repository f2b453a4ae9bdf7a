"""What `make cluster` runs, with a browser on each address."""

import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .party import get_ready, invite

SCRIPT = Path(__file__).parents[2] / ".tools" / "cluster"


@pytest.fixture
def cluster(binary):
    """The two servers' addresses. A signal must then stop all three processes."""
    if not shutil.which("nats-server", path=f"{os.environ['PATH']}:/usr/sbin"):
        pytest.skip("no nats-server: run `apt-get install nats-server`")
    command = [SCRIPT, binary, "0", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as script:
        try:
            words = [script.stdout.readline().split() for _ in range(3)]
            addresses = [next(word.rstrip(";") for word in line if "://" in word) for line in words]
            yield addresses[:2]
        finally:
            script.terminate()
    assert script.returncode == 0
    for address in addresses:
        with socket.socket() as probe:
            assert probe.connect_ex(("127.0.0.1", int(address.rpartition(":")[2]))) != 0


def test_two_browsers_on_two_servers_play_while_a_third_watches(visit, cluster):
    host = visit(cluster[0])
    guest = visit(invite(host).replace(*cluster))
    watcher = visit(f"{cluster[1]}/watch?follow")
    get_ready(host)
    get_ready(guest)
    host.expect_playing()
    guest.expect_playing()
    expect(watcher.page.locator(".tile")).to_have_count(2)
    expect(watcher.page.locator("#big-status")).to_have_text("In a match")

    guest.top_out()
    expect(host.expect_card("You win")).to_contain_text("Your opponent topped out.")
    guest.expect_card("You lose")
    expect(watcher.page.locator("#big-status")).to_contain_text(re.compile("Won|Game over"))

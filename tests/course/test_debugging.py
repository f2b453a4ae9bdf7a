"""A failed test leads to its replay."""

import json
import os
import re
import subprocess
import sys
from urllib.request import urlopen

from tetris_binary import ROOT

FAILING = """
from websockets.sync.client import connect

def test_fails(serve):
    with connect(f"ws://127.0.0.1:{serve().port}/ws?tiles=I&gravity=off") as ws:
        ws.recv()
        ws.send("left")
        assert ws.recv() == "something else"
"""


def test_a_failed_test_links_to_its_game_and_to_no_earlier_one(serve, tmp_path):
    server = serve("--record-all")
    (tmp_path / "test_mine.py").write_text(FAILING)
    paths = os.pathsep.join([str(ROOT / "tests"), str(ROOT / "tests/adapter")])
    environment = {**os.environ, "TETRIS_URL": server.url, "PYTHONPATH": paths}
    command = [sys.executable, "-m", "pytest", "-p", "conftest", "test_mine.py"]
    for _ in range(2):
        run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        [game] = re.findall(rf"{server.url}/replay\?game=(\w+)", run.stdout)
    with urlopen(f"{server.url}/api/games/{game}") as reply:
        assert [key for _, key in json.load(reply)["games"][0]["inputs"]] == ["left"]

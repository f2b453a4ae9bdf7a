"""The examples in the documentation work as pasted."""

import json
import os
import re
import subprocess
import sys

from websockets.sync.client import connect

from tetris_binary import ROOT

DEFAULT_ADDRESS = "ws://127.0.0.1:10340/ws"

# Runs a script, then reports the last message that it received, whatever it chose to print.
WITNESS = """
import sys
from websockets.sync.connection import Connection

received = []
def recv(*args, recv=Connection.recv, **options):
    received.append(recv(*args, **options))
    return received[-1]
Connection.recv = recv

exec(sys.argv.pop(), {"__name__": "__main__"})
print(received[-1])
"""


def python_blocks(page):
    return re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def test_the_readmes_bot_plays_to_game_over(serve):
    bot = python_blocks("README.md")[0]
    assert DEFAULT_ADDRESS in bot
    bot = bot.replace(DEFAULT_ADDRESS, f"ws://127.0.0.1:{serve().port}/ws")
    output = subprocess.check_output([sys.executable, "-c", WITNESS, bot], text=True)
    assert '"event":"gameover"' in output.splitlines()[-1]


def test_the_scripted_game_passes(serve):
    example = {}
    exec(python_blocks("docs/scripting.md")[0], example)
    example["test_an_upright_i_clears_two_rows"](serve)


def test_the_serve_recipe_works_outside_the_checkout(binary, tmp_path):
    test, recipe = python_blocks("docs/scripting.md")[:2]
    (tmp_path / "test_mine.py").write_text(test)
    (tmp_path / "conftest.py").write_text(recipe)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/tetris").symlink_to(binary)
    env = {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.defpath}"}
    output = subprocess.check_output([sys.executable, "-m", "pytest"], cwd=tmp_path, env=env)
    assert b"1 passed" in output


def test_the_srs_bot_finishes_its_sprint(serve):
    (bot,) = python_blocks("docs/srs.md")
    bot = bot.replace(DEFAULT_ADDRESS, f"ws://127.0.0.1:{serve().port}/ws")
    assert subprocess.check_output([sys.executable, "-c", bot], text=True).startswith("finished 4")


def test_the_srs_boxes_and_orientations_are_the_servers(serve):
    page, port = (ROOT / "docs/srs.md").read_text(), serve().port
    drawings = re.search(r"^```text\n(.*?)^```", page, re.M | re.S)[1].split("\n\n")[1:]
    assert len(drawings) == 7
    for drawing in drawings:
        code, letter = drawing.split()[:2]
        orientations = re.search(rf"^\| {letter} \|(.*)\|$", page, re.M)[1].split("|")
        for facing, orientation in enumerate(orientations):
            rows = [line.split()[facing - 4] for line in drawing.splitlines()]
            marks = {
                (3 + x, y - 1): mark for y, row in enumerate(rows) for x, mark in enumerate(row)
            }
            with connect(f"ws://127.0.0.1:{port}/ws?rules=srs&gravity=off&tiles={code}") as ws:
                for key in ["cw"] * facing + ["drop"]:
                    live = json.loads(ws.recv())["live"]
                    ws.send(key)
                board = json.loads(ws.recv())["board"]
            assert live[1] == int(orientation)
            assert marks[live[2], live[3]] in "@+"
            filled = {(x, y) for y in range(20) for x in range(10) if board[y] >> 3 * (9 - x) & 7}
            assert filled == {(x, y + live[4]) for (x, y), mark in marks.items() if mark in "#@"}


def test_the_sample_autograder_passes(tmp_path):
    autograder = tmp_path / "checks.py"
    autograder.write_text(python_blocks("docs/scripting.md")[2])
    subprocess.run(["make", "grade", f"TESTS={autograder}", "ARGS="], cwd=ROOT, check=True)


def test_the_sample_replay_prints_what_the_manual_shows(binary):
    page = (ROOT / "docs/replays.md").read_text()
    file = re.search(r"^```json\n(.*?)^```", page, re.M | re.S)[1]
    shown = re.search(r"^\$ tetris replay game.json\n(.*?)^```", page, re.M | re.S)[1]
    assert subprocess.check_output([binary, "replay", "-"], input=file, text=True) == shown


def test_the_readme_names_a_rust_that_every_dependency_accepts():
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    command = ["cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={host}"]
    packages = json.loads(subprocess.check_output(command, cwd=ROOT))["packages"]
    needs = {each["name"]: each["rust_version"] or "1.0" for each in packages}
    newest = max(int(version.split(".")[1]) for version in needs.values())
    assert needs["tetris"] == f"1.{newest}"
    assert f"Rust {needs['tetris']} or later" in (ROOT / "README.md").read_text()

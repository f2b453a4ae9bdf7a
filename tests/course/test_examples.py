"""The examples in the documentation work as pasted."""

import json
import re
import subprocess
import sys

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

exec(sys.argv[1], {"__name__": "__main__"})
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


def test_the_sample_autograder_passes(tmp_path):
    autograder = tmp_path / "checks.py"
    autograder.write_text(python_blocks("docs/scripting.md")[1])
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

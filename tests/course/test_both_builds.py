"""The page's WebAssembly module plays the same games as the binary."""

import json
import random
import subprocess

from tetris_binary import ROOT

KEYS = ["left", "right", "cw", "ccw", "flip", "down", "hold", "drop", "pause", "resume"]
BOARD = "/".join(["XXX....XXX"] * 8)
RESULTS = [
    None,
    {"ms": 90_000},
    {"event": "gameover"},
    {"event": "win", "lines": 0},
    {"event": "left"},
    {"score": 1},
]


def random_replay(seed):
    """Rows and keys share milliseconds in any order, and some games outlast their inputs."""
    dice = random.Random(seed)
    rules = dice.choice(["", f"&rules=srs&level={dice.randint(1, 20)}"])
    gravity = dice.choice(["on", "on", "off"])
    setup = f"seed={dice.getrandbits(64)}{rules}&board={BOARD}&gravity={gravity}"
    time, inputs = 0, []
    for key in dice.choices(KEYS, [4, 4, 2, 2, 1, 3, 1, 1, 0.1, 1], k=dice.choice([30, 300])):
        if dice.random() < 0.02:
            inputs.append([time, [0o1111011111] * dice.randint(0, 3)])
        time += dice.choice([0, 17, dice.randrange(400)])
        inputs.append([time, key])
    game = {"setup": setup, "inputs": inputs, "result": dice.choice(RESULTS)}
    return {"version": 1, "games": [{"id": dice.choice([None, "mine", "AB" * 8]), **game}]}


def test_golden_and_random_replays_give_the_same_messages(binary, tmp_path):
    golden = list((ROOT / "tests/replays").glob("*.json"))
    assert len(golden) >= 5
    for seed in range(40):
        (tmp_path / f"{seed}.json").write_text(json.dumps(random_replay(seed)))
    files = [*golden, *tmp_path.iterdir()]
    in_page = subprocess.check_output(["node", ROOT / "tests/client/replay.js", *files])
    for file, stepped in zip(files, in_page.splitlines(), strict=True):
        native = subprocess.run([binary, "replay", file], capture_output=True, text=True)
        assert native.stdout, native.stderr
        expected = {"lines": native.stdout.splitlines(), "wrong": native.returncode == 1}
        assert json.loads(stepped) == expected, file

"""The page's WebAssembly modules play the same games as the binary, and review them alike."""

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


MODES = ["", "goal=3", "cheese=18", "seconds=9", "rise=900", "terms=league"]


def played_badly(seed, setup):
    """Most pieces are turned and moved a little, and some are left to gravity."""
    dice = random.Random(seed)
    inputs = []
    for time in range(0, 12_000, 500):
        if dice.random() < 0.15:
            inputs.append([time, [0o1111011111] * dice.randint(1, 3)])
        keys = dice.choices(["cw", "flip", "hold"], k=dice.randrange(3))
        keys += [dice.choice(["left", "right"])] * dice.randrange(6) + ["drop"] * dice.randint(0, 1)
        inputs += [[time + 100, key] for key in keys]
    return {"version": 1, "games": [{"setup": f"seed={seed}&{setup}", "inputs": inputs}]}


def test_every_ruleset_and_mode_gets_the_same_review(binary, tmp_path):
    for seed, setup in enumerate(["rules=classic", *(f"rules=srs&{mode}" for mode in MODES)]):
        (tmp_path / f"{seed}.json").write_text(json.dumps(played_badly(seed, setup)))
    files = [*(ROOT / "tests/replays").glob("*.json"), *tmp_path.iterdir()]
    in_page = subprocess.check_output(["node", ROOT / "tests/client/review.js", *files])
    grades = set()
    for file, reviewed in zip(files, in_page.splitlines(), strict=True):
        native = json.loads(subprocess.check_output([binary, "review", "--json", file]))
        assert json.loads(reviewed) == native, f"{file}: if the review has changed, run `make wasm`"
        grades |= {piece["grade"] for piece in native["pieces"]}
    assert len(grades) == 5

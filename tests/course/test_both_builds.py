"""The page's WebAssembly module plays the same games as the binary."""

import json
import random
import subprocess

from tetris_binary import ROOT

KEYS = ["left", "right", "cw", "ccw", "flip", "down", "hold", "drop"]
BOARD = "/".join(["XXX....XXX"] * 8)


def random_replay(seed):
    dice = random.Random(seed)
    rules = dice.choice(["", f"&rules=srs&level={dice.randint(1, 20)}"])
    setup = f"seed={dice.getrandbits(64)}{rules}&board={BOARD}"
    time, inputs = 0, []
    for key in dice.choices(KEYS, [4, 4, 2, 2, 1, 3, 1, 1], k=300):
        if dice.random() < 0.02:
            time += 1
            inputs.append([time, [0o1111011111] * dice.randint(1, 3)])
        time += dice.choice([0, 17, dice.randrange(400)])
        inputs.append([time, key])
    return {"version": 1, "games": [{"setup": setup, "inputs": inputs}]}


def golden_replay(path):
    """In the page, rows always arrive before the keys of their millisecond."""
    game = json.loads(path.read_text())["games"][0]
    inputs = sorted(game["inputs"], key=lambda pair: (pair[0], isinstance(pair[1], str)))
    return {"version": 1, "games": [{"setup": game["setup"], "inputs": inputs}]}


def test_golden_and_random_replays_give_the_same_messages(binary, tmp_path):
    golden = list(map(golden_replay, (ROOT / "tests/replays").glob("*.json")))
    assert len(golden) >= 5
    for number, replay in enumerate([*golden, *map(random_replay, range(40))]):
        (tmp_path / f"{number}.json").write_text(json.dumps(replay))
    files = list(tmp_path.iterdir())
    in_page = subprocess.check_output(["node", ROOT / "tests/client/replay.js", *files])
    for file, messages in zip(files, in_page.splitlines(), strict=True):
        lines = subprocess.check_output([binary, "replay", file]).splitlines()
        # The page gets its first message from the server.
        native = list(map(json.loads, lines[1:]))
        assert native, file
        assert json.loads(messages) == native, file

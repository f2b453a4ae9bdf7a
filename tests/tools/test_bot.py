"""`tetris bot`, with the built-in bots and with one that speaks the Tetris Bot Protocol."""

import json
import subprocess
from functools import reduce

import pytest

from .commands import expect_no_process_left, heard, run, tbp_bot
from .tbp_bot import CELLS, ORIENTATIONS, drops, lock, move

DOUBLE = "XX......../X...XXXXXX/XX.XXXXXXX"
TRIPLE = "XX......../X........./X.XXXXXXXX/X..XXXXXXX/X.XXXXXXXX"
MINI = ".XXXXXXXXX"


@pytest.fixture
def log(tmp_path):
    return tmp_path / "heard.jsonl"


@pytest.fixture
def bot(binary, serve):
    server = serve()
    return lambda query, *flags: run(
        binary, "bot", f"{server.url}/ws?{query}", "--pps=1000", *flags
    )


def last_message(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def filled_cells(message):
    rows = [*message.get("above", []), *message["board"]][::-1]
    return {(x, y) for y, row in enumerate(rows) for x in range(10) if row >> 3 * (9 - x) & 7}


def test_built_in_bots_play_to_the_end_or_for_some_pieces(bot):
    assert last_message(bot("seed=1", "--level=easy"))["event"] == "gameover"
    assert last_message(bot("rules=srs&goal=20", "--level=Expert"))["event"] == "finished"
    assert last_message(bot("seed=1&extras=on", "--pieces=50"))["lines"] >= 16


def test_a_bot_plays_a_match(bot):
    assert last_message(bot("bot=easy&seed=1&pace=20"))["event"] == "win"


def test_every_move_lands_where_the_bot_asked_and_it_is_started_once(bot, log):
    last = last_message(bot("rules=srs&seed=3", "--tbp", tbp_bot(log), "--pieces=60"))
    played = [message["move"] for message in heard(log, "play")]
    assert len(played) == 60
    assert reduce(lock, played, set()) == filled_cells(last)
    kinds = [message["type"] for message in heard(log)]
    assert kinds[1:6] == ["rules", "start", "suggest", "play", "new_piece"]
    assert (kinds.count("start"), kinds[-2:]) == (1, ["stop", "quit"])
    expect_no_process_left(log)


@pytest.mark.parametrize("shape", CELLS)
def test_each_orientation_has_the_specifications_centre(bot, log, shape):
    asked, filled = [], set()
    for orientation, x in zip(ORIENTATIONS, [1, 4, 7, 9], strict=True):
        wanted = {"orientation": orientation, "x": x}.items()
        asked += [each for _, each in drops(filled, shape) if wanted <= each["location"].items()]
        filled = lock(filled, asked[-1])
    command = tbp_bot(log, "--moves", json.dumps([[each] for each in asked]))
    last = last_message(bot(f"rules=srs&tiles={shape}", "--tbp", command, "--pieces=4"))
    assert filled_cells(last) == filled
    assert heard(log, "start")[0]["randomizer"] == {"type": "unknown"}


@pytest.mark.parametrize(
    ("board", "asked", "spin", "rows"),
    [
        (DOUBLE, move("T", "south", 2, 1, "full"), "full", 2),
        (TRIPLE, move("T", "east", 1, 1, "full"), "full", 3),
        (MINI, move("T", "east", 0, 1, "mini"), "mini", 1),
        (MINI, move("T", "east", 0, 1), None, 1),
    ],
)
def test_the_first_legal_move_is_played_with_its_spin(bot, log, board, asked, spin, rows):
    illegal = [
        {"location": 7},
        move("T", "north", 4, 9),
        move("Z", "north", 4, 5),
        move("T", "north", 99, 0),
        move("T", "north", 7.5, 1),
    ]
    command = tbp_bot(log, "--moves", json.dumps([[*illegal, asked]]))
    last = last_message(bot(f"rules=srs&tiles=OT&board={board}", "--tbp", command, "--pieces=1"))
    assert (last["award"]["spin"], last["lines"], last["hold"]) == (spin, rows, 1)
    assert heard(log, "play")[0]["move"] == asked


@pytest.mark.parametrize(
    ("board", "asked", "spin"),
    [
        ("", move("T", "north", 4, 0, "mini"), None),
        ("", move("T", "north", 4.0, 0.0), None),
        (DOUBLE, move("T", "south", 2, 1, "mini"), "full"),
    ],
)
def test_a_move_is_played_however_the_bot_names_its_spin_or_numbers(bot, log, board, asked, spin):
    command = tbp_bot(log, "--moves", json.dumps([[asked, move("T", "north", 8, 0)]]))
    query = "rules=srs&tiles=T" + (f"&board={board}" if board else "")
    last = last_message(bot(query, "--tbp", command, "--pieces=1"))
    assert (last.get("award") or {}).get("spin") == spin
    assert board or filled_cells(last) == lock(set(), asked)


def test_garbage_starts_the_bot_again_with_the_bag_as_it_is(binary, serve, log):
    url = f"{serve().url}/ws?rules=srs&room=r&seed=2"
    with subprocess.Popen(
        [binary, "bot", url, "--level=expert", "--pps=10"], stdout=subprocess.PIPE
    ):
        done = run(binary, "bot", url, "--tbp", tbp_bot(log), "--pps=5")
    assert last_message(done)["event"] == "gameover"
    starts = heard(log, "start")
    assert len(starts) > 1
    assert all(start["board"][0].count("G") == 9 for start in starts[1:2])
    placed = 0
    for message in heard(log):
        placed += message["type"] == "play"
        if message["type"] == "start":
            drawn = (placed + 6 + bool(message["hold"])) % 7
            bag = message["randomizer"]["bag_state"] + message["queue"][6 - drawn :]
            assert sorted(bag) == sorted(CELLS)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--fault=crash"], "the bot crashed"),
        (["--fault=hang"], "the bot hangs"),
        (["--fault=refuse"], "unsupported_rules"),
        (["--moves", json.dumps([[move("T", "north", 4, 9)]])], "suggested nothing legal"),
    ],
)
def test_a_failing_bot_gets_one_line_and_status_1(bot, log, flags, words):
    done = bot("rules=srs", "--tbp", tbp_bot(log, *flags))
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert words in done.stderr
    expect_no_process_left(log)


@pytest.mark.parametrize(
    ("query", "flags", "status", "words"),
    [
        ("", ["--tbp=true"], 2, "rules=srs"),
        ("rules=srs", ["--tbp=no-such-bot; echo"], 1, '"no-such-bot;" could not be started'),
        ("rules=srs", ["--tbp=bot 'open"], 2, "quote"),
        ("gravity=low", [], 2, "bad gravity"),
        ("timed=on", [], 2, "timed=on"),
    ],
)
def test_a_mistake_is_named(bot, query, flags, status, words):
    done = bot(query, *flags)
    assert done.returncode == status
    assert words in done.stderr

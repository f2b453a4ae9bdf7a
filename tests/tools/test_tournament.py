"""`tetris tournament`, with every kind of entrant."""

import codecs
import csv
import json
import signal
import subprocess
from itertools import combinations
from urllib.request import urlopen

import pytest

from .commands import expect_no_process_left, heard, python, run, tbp_bot, wait_until
from .course_bot import course_bot

DROPPER = """
import json, sys
from websockets.sync.client import connect
with connect(sys.argv[1]) as ws:
    while "event" not in (message := json.loads(ws.recv())):
        if "next" in message:
            ws.send("drop")
print("my game ended with", message["event"])
"""
QUITTER = """
import sys
from websockets.sync.client import connect
with connect(sys.argv[1]) as ws:
    while sys.argv[2] not in ws.recv():
        pass
    raise SystemExit("I give up")
"""


def tournament(binary, *words):
    done = run(binary, "tournament", "--json", *words)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def records(report):
    return {
        each["name"]: (each["wins"], each["losses"], each["draws"]) for each in report["standings"]
    }


@pytest.mark.parametrize("clock", ["real", "turns"])
def test_every_kind_of_entrant_ends_with_standings_and_replays(binary, serve, tmp_path, clock):
    out, database, log = tmp_path / "out", tmp_path / "games.db", tmp_path / "heard"
    with course_bot() as (address, requests, events):
        entrants = [
            "hard",
            f"Course={address}/",
            f"TBP=tbp:{tbp_bot(log)}",
            f"+1 ../&é=run:{python('-c', DROPPER)} {{url}}",
        ]
        flags = ["--rules=srs", "--pace=8", "--games=1", "--seed=5", "--seconds=4", "--jobs=6"]
        flags.append(f"--clock={clock}")
        report = tournament(binary, *entrants, *flags, "--out", out, "--database", database)
    names = ["hard", "Course", "TBP", "+1 ../&é"]
    games = {tuple(game["players"]): game for game in report["games"]}
    assert set(games) == set(combinations(names, 2))
    assert all(game["seed"] == 5 for game in games.values())
    for good, bad in [("hard", "Course"), ("hard", names[3]), ("TBP", names[3])]:
        assert games[good, bad]["winner"] == good
    assert all(sum(record) == 3 for record in records(report).values())
    assert requests == ["POST /server", "GET /stopall"] * 3
    assert len(events) == 3
    expect_no_process_left(log)

    server = serve("--database", database)
    for players, game in games.items():
        with (
            open(game["file"], encoding="utf-8") as file,
            urlopen(f"{server.url}/api/games/{game['replay']}") as kept,
        ):
            assert (replay := json.load(file)) == json.load(kept)
        assert {each["name"] for each in replay["games"]} == set(players)
        assert all(
            run(binary, "replay", game["file"], "--game", each["id"]).returncode == 0
            for each in replay["games"]
        )
    assert (out / "standings.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"rank,")
    with open(out / "standings.csv", encoding="utf-8-sig") as file:
        assert {row["name"] for row in csv.DictReader(file)} == {*names[:3], "'+1 ../&é"}
    assert (out / "%2B1 %2E%2E%2F%26é.log").read_text().count("my game ended with") == 3
    assert len(list(out.iterdir())) == 6 + 4 + 3


def test_whoever_fails_loses_and_holds_up_nobody(binary, tmp_path):
    failing = {
        "Broken": ("run:false {url}", "exit status: 1"),
        "Silent": (
            f"run:{python('-c', 'import time; time.sleep(99)')} {{url}}",
            "did not connect in 10 s",
        ),
        "Slow": (f"tbp:{tbp_bot(tmp_path / 'heard', '--slow', '--fault=refuse')}", "refused"),
        "Early": (f"run:{python('-c', QUITTER)} {{url}} countdown", "exit status: 1"),
        "Late": (f"run:{python('-c', QUITTER)} {{url}} live", "exit status: 1"),
    }
    entrants = [f"{name}={kind}" for name, (kind, _) in failing.items()]
    flags = ["--rules=srs", "--games=1", "--seconds=3", "--jobs=21"]
    report = tournament(binary, "hard", "hard", *entrants, *flags)
    assert records(report)["hard"] == records(report)["hard 2"] == (5, 0, 1)
    for game in report["games"]:
        if game["players"][0] == "hard":
            name, result = game["players"][1], game["results"][1]
            assert (
                failing[name][1] in result["trouble"]
                if name in failing
                else result["event"] == "aborted"
            )
        if game["players"] == ["Broken", "Silent"]:
            assert (game["winner"], game["replay"]) == (None, None)


def test_equals_share_a_rank(binary):
    report = tournament(binary, "--solo", "--pieces=30", "C=run:false {url}", "A=hard", "B=hard")
    ranks = [(each["rank"], each["name"]) for each in report["standings"]]
    assert ranks == [(1, "A"), (1, "B"), (3, "C")]


def test_a_draw_is_shown_and_two_who_forfeit_have_both_lost(binary):
    entrants = ["A=hard", "B=hard", "C=run:false {url}", "D=run:false {url}"]
    done = run(binary, "tournament", *entrants, "--games=1", "--seconds=1", "--clock=turns")
    _, standings, cross, _ = done.stdout.split("\n\n")
    assert [line.split()[:5] for line in standings.splitlines()[2:]] == [
        ["1", "A", "2", "0", "1"],
        ["1", "B", "2", "0", "1"],
        ["3", "C", "0", "3", "0"],
        ["3", "D", "0", "3", "0"],
    ]
    assert [line.split()[1:] for line in cross.splitlines()[2:]] == [
        ["A", ".", "0-0-1", "1-0-0", "1-0-0"],
        ["B", "0-0-1", ".", "1-0-0", "1-0-0"],
        ["C", "0-1-0", "0-1-0", ".", "0-1-0"],
        ["D", "0-1-0", "0-1-0", "0-1-0", "."],
    ]


def test_solo_games_stop_at_their_last_piece_and_give_the_same_figures_again(binary):
    words = [
        "--solo",
        "--games=4",
        "--pieces=60",
        "--rules=srs",
        "easy",
        "expert",
        f"Ada=run:{python('-c', DROPPER)} {{url}}",
    ]
    first, second = tournament(binary, *words), tournament(binary, *words, "--jobs=1")
    assert first["standings"] == second["standings"]
    assert [game["results"] for game in first["games"]] == [
        game["results"] for game in second["games"]
    ]
    assert (records(first)["expert"], records(first)["Ada"]) == ((4, 0, 0), (0, 4, 0))
    games = [
        (game["results"][0], game["seed"])
        for game in first["games"]
        if game["players"] == ["expert"]
    ]
    assert [(result["pieces"], seed) for result, seed in games] == [
        (60, seed) for seed in (1, 2, 3, 4)
    ]
    rows = first["standings"][0]["solo"]["rows"]
    assert (rows["worst"], rows["worst_seed"]) == min(
        (result["rows"], seed) for result, seed in games
    )


@pytest.mark.parametrize(
    ("mark", "encoding", "end"),
    [
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (b"", "utf-8", "\r"),
    ],
)
def test_a_list_is_read_as_people_save_it(binary, tmp_path, mark, encoding, end):
    lines = ["# the class", "", "  Hard  # level=2", '\ufeff"Zoë = normal"\t', '"# a, b"', ",,"]
    (tmp_path / "class.txt").write_bytes(mark + end.join(lines).encode(encoding))
    done = run(binary, "tournament", "--solo", "--pieces=5", f"@{tmp_path / 'class.txt'}")
    assert done.returncode == 0, done.stderr
    assert sorted(line.split()[1] for line in done.stdout.splitlines()[-2:]) == ["Zoë", "hard"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["hard"], "two entrants"),
        (["hard", "harder"], "easy, normal, hard, expert"),
        (["hard", "A=run:python3 bot.py"], "{url}"),
        (["hard", "http://localhost:41801"], "needs a name"),
        (["hard", "A=tbp:bot"], "--rules srs"),
        (["A=easy", "a=hard"], "has this name"),
        (["Bob=easy", "\ufeffBob=hard"], "has this name"),
        (["Bob=easy", "Bob\u200b=hard"], "has this name"),
        (["hard", "name,entrant"], "a heading needs #"),
        (["hard", "@no-such-file"], "cannot read"),
        (["hard", "easy", "--out", "/dev/null/x"], "cannot write"),
        (["hard", "easy", "normal", "--sprt", "-5,5"], "two entrants, not 3"),
        (["hard", "easy", "--sprt", "5,0"], "less than the second"),
        (["hard", "easy", "normal", "--swiss=4"], "at most 3 for 3 entrants"),
        (["hard", "easy", "--resume"], "--out"),
        (["hard", "easy", "--games", "1000000"], "at most 100000 games"),
    ],
)
def test_a_mistake_is_named_before_any_game(binary, words, cause):
    done = run(binary, "tournament", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_only_the_flag_names_a_database(binary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    tournament(binary, "--solo", "--pieces=5", "hard")
    monkeypatch.setenv("TETRIS_DATABASE", "class.db")
    tournament(binary, "--solo", "--pieces=5", "hard")
    assert not list(tmp_path.iterdir())


def test_an_earlier_tournaments_folder_is_left_as_it_is(binary, tmp_path):
    def files():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    def expect_refusal(entrant):
        before, done = files(), run(binary, "tournament", *flags, entrant)
        assert (done.returncode, done.stdout, files()) == (2, "", before)
        assert "earlier tournament" in done.stderr

    flags = ["--solo", "--pieces=5", "--out", tmp_path]
    (tmp_path / "notes.json").write_text("{}")
    (tmp_path / "Ada.log").write_text("her own")
    expect_refusal("Ada=hard")
    tournament(binary, *flags, "hard")
    expect_refusal("easy")
    for name in ("standings.csv", "index.html", "tournament.jsonl"):
        (tmp_path / name).unlink()
    expect_refusal("easy")


def test_ctrl_c_stops_every_entrant_and_still_reports(binary, tmp_path):
    log = tmp_path / "heard"
    with course_bot() as (address, requests, _):
        command = [binary, "tournament", "--rules=srs", f"A=tbp:{tbp_bot(log)}", f"B={address}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            wait_until(lambda: heard(log, "rules") and requests)
            process.send_signal(signal.SIGINT)
            assert "Wins and losses" in process.stdout.read()
    assert (process.returncode, requests) == (130, ["POST /server", "GET /stopall"])
    expect_no_process_left(log)

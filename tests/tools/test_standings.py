"""Tournaments that settle a question: ratings, `--sprt`, `--swiss`, `--resume` and `--stay`."""

import csv
import json
import re
import shutil
import signal
import subprocess
from pathlib import Path
from urllib.parse import unquote
from urllib.request import urlopen

import pytest

from .commands import run, wait_until
from .test_tournament import records, tournament

FIXTURE = Path(__file__).parents[1] / "tournaments" / "version-1.jsonl"
SHORT = ["--clock=turns", "--seconds=2"]
BROKEN = "run:false {url}"
SWISS = [*SHORT, "--swiss=3", "easy", "easy", "normal", f"Bob={BROKEN}", f"<i>Eve={BROKEN}"]
SPRT = [*SHORT, "--sprt", "-200,200", "easy", "easy"]


def without_ids(report):
    games = [{**game, "replay": None, "file": None} for game in report["games"]]
    return {**report, "games": games}


def replay_files(out):
    return {str(path) for path in out.glob("*.json")}


def test_a_sequential_test_stops_at_the_same_game_at_any_jobs(binary, tmp_path):
    words = [*SHORT, "--sprt", "0,200", "easy", f"Bob={BROKEN}"]
    report = tournament(binary, *words, "--jobs=1")
    assert (report["sprt"]["verdict"], len(report["games"])) == ("better", 8)
    assert without_ids(tournament(binary, *words, "--jobs=5")) == without_ids(report)
    winner, loser = report["standings"]
    assert winner["elo"] == -loser["elo"] > 200
    assert not winner["close_to_next"]
    assert tournament(binary, *words, "--games=7")["sprt"]["verdict"] == "open"

    drawn = tournament(binary, *SHORT, "--sprt=0,400", "easy", "easy", "--out", tmp_path)
    assert drawn["sprt"]["verdict"] == "not-better"
    assert drawn["standings"][0]["close_to_next"]
    assert replay_files(tmp_path) == {game["file"] for game in drawn["games"]}


def test_swiss_rounds_pair_nobody_twice_and_the_folder_has_a_page(binary, tmp_path):
    report = tournament(binary, *SWISS, "--out", tmp_path)
    meetings = {(game["round"], *game["players"]) for game in report["games"]}
    assert len(meetings) == len({meeting[1:] for meeting in meetings}) == 6
    assert sorted(each["byes"] for each in report["standings"]) == [0, 0, 1, 1, 1]
    points = [each["points"] for each in report["standings"]]
    assert points == sorted(points, reverse=True)
    assert points == [e["wins"] + e["draws"] / 2 + 2 * e["byes"] for e in report["standings"]]
    with open(tmp_path / "standings.csv", encoding="utf-8-sig") as file:
        ratings = [int(row["elo"]) for row in csv.DictReader(file)]
    assert ratings == [each["elo"] for each in report["standings"]]
    assert min(ratings) < 0
    page = (tmp_path / "index.html").read_text()
    assert "Eve" in page
    assert "<i>" not in page
    links = {str(tmp_path / unquote(link)) for link in re.findall("href='(.*?)'", page)}
    assert links == replay_files(tmp_path) != set()


@pytest.mark.parametrize(("words", "stop"), [(SWISS, signal.SIGKILL), (SPRT, signal.SIGINT)])
def test_a_stopped_tournament_goes_on_to_the_same_report(binary, tmp_path, words, stop):
    journal, flags = tmp_path / "tournament.jsonl", ["--out", str(tmp_path), "--resume"]
    command = [binary, "tournament", *words, *flags, "--jobs=1", "--stay"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: journal.exists() and journal.read_text().count("\n") > 2)
            assert "still running" in run(binary, "tournament", *words, *flags).stderr
        finally:
            process.send_signal(stop)
    kept = journal.read_text().splitlines()[:3]
    journal.write_text("\n".join([*kept, "\0\0", '{"number":4,"se']))
    resumed = run(binary, "tournament", "--json", *words, *flags)
    assert "kept from earlier runs: 2" in resumed.stderr
    report = json.loads(resumed.stdout)
    assert without_ids(report) == without_ids(tournament(binary, *words))
    assert journal.read_text().splitlines()[:3] == kept
    added = journal.read_text().splitlines()[4:]
    assert len({json.loads(line)["number"] for line in kept[1:] + added}) == len(added) + 2
    assert replay_files(tmp_path) == {game["file"] for game in report["games"]} - {None}
    assert tournament(binary, *words, *flags) == report


def test_version_1_is_resumed_and_another_tournament_is_refused(binary, tmp_path):
    journal = Path(shutil.copy(FIXTURE, tmp_path / "tournament.jsonl"))
    flags = ["--out", tmp_path, "--resume"]
    for words, cause in [
        ([*SWISS, "--seed=2"], "has --seed 1, and this one has --seed 2"),
        ([*SWISS, "--think=9"], "--think 5000"),
        ([word for word in SWISS if word != "--swiss=3"], "no --swiss"),
        ([*SWISS, "hard"], "has 5 entrants"),
        ([*SWISS[:-1], "<i>Eve=hard"], "entrant 5"),
    ]:
        done = run(binary, "tournament", *words, *flags)
        assert done.returncode == 2
        assert cause in done.stderr
    report = tournament(binary, *SWISS, *flags)
    assert records(report) == {
        "easy 2": (2, 0, 4),
        "normal": (2, 0, 4),
        "easy": (0, 0, 4),
        "Bob": (0, 4, 0),
        "<i>Eve": (0, 4, 0),
    }
    assert journal.read_bytes() == FIXTURE.read_bytes()
    journal.write_text('{"version":2}\n')
    assert "has version 2" in run(binary, "tournament", *SWISS, *flags).stderr


def test_a_page_that_stays_serves_an_earlier_runs_replays(binary, tmp_path):
    words = [*SHORT, "easy", "normal", "hard", "--out", str(tmp_path)]
    game = tournament(binary, *words)["games"][0]
    command = [binary, "tournament", *words, "--resume", "--stay"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            server = process.stdout.readline().split()[-1].removesuffix("/watch?tournament")
            next(line for line in process.stdout if "standings.csv" in line)
            with urlopen(f"{server}/api/tournament/games?name=easy&against=hard") as answer:
                listed = json.load(answer)["games"]
            assert [each["players"] for each in listed] == [["easy", "hard"]] * 2
            with urlopen(f"{server}/api/games/{game['replay']}") as answer:
                assert answer.read() == Path(game["file"]).read_bytes()
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0

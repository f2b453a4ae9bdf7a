"""`tetris tournament --clock turns`."""

import json
import shlex
from pathlib import Path

from .commands import python, run, tbp_bot
from .test_tournament import records, tournament

# It sends a key only for a message, and its first has no reply.
WAITER = """
import json, sys
from websockets.sync.client import connect
with connect(sys.argv[1]) as ws:
    keys = iter(["hold"])
    while "event" not in (message := json.loads(ws.recv())):
        if "live" in message:
            ws.send(next(keys, "drop"))
"""


def replays(report):
    """What decides each game, without its ids."""
    files = [json.loads(Path(game["file"]).read_text()) for game in report["games"]]
    return [
        {each["name"]: (each["setup"], each["inputs"], each["result"]) for each in file["games"]}
        for file in files
    ]


def test_the_games_are_the_same_at_any_jobs_and_rows_arrive_as_they_are_sent(binary, tmp_path):
    words = ["--clock=turns", "--rules=srs", "--pace=4", "--seconds=10"]
    words += ["hard", f"TBP=tbp:{tbp_bot(tmp_path / 'heard')}"]
    first, second = (
        tournament(binary, *words, f"--jobs={jobs}", "--out", tmp_path / str(jobs))
        for jobs in (1, 2)
    )
    assert replays(first) == replays(second)
    _, inputs, result = replays(first)[0]["TBP"]
    locks = [time for time, key in inputs if key == "drop"]
    assert locks == list(range(250, result["ms"] + 1, 250))
    arrivals = [inputs[at - 1 : at + 1] for at, each in enumerate(inputs) if type(each[1]) is list]
    assert arrivals
    assert all(before == [time, "drop"] for before, (time, _) in arrivals)


def test_a_bot_that_waits_for_a_message_gets_one_and_a_slow_one_loses(binary):
    slow = shlex.join([str(binary), "bot", "--pps=0.1"])
    entrants = [f"Waiter=run:{python('-c', WAITER)} {{url}}", f"Slow=run:{slow} {{url}}"]
    report = tournament(binary, "--clock=turns", "--think=2000", "--games=1", *entrants)
    assert records(report) == {"Waiter": (1, 0, 0), "Slow": (0, 1, 0)}
    assert "more than 2000 ms" in report["games"][0]["results"][1]["trouble"]


def test_a_solo_game_has_time_for_its_pieces_unless_seconds_are_given(binary):
    words = ["--solo", "--clock=turns", "--games=1", "--pace=1", "--pieces=200", "hard"]
    for flags, pieces, record in [([], 200, (1, 0, 0)), (["--seconds=7.5"], 7, (0, 0, 1))]:
        report = tournament(binary, *words, *flags)
        assert report["games"][0]["results"][0]["pieces"] == pieces
        assert records(report)["hard"] == record


def test_think_is_refused_on_the_real_clock(binary):
    done = run(binary, "tournament", "hard", "easy", "--think=100")
    assert done.returncode == 2
    assert "--think needs --clock turns" in done.stderr


def test_a_mode_is_ranked_by_its_own_figure(binary, tmp_path):
    words = ["--solo", "--games=1", "--pace=1", "easy", "hard"]
    for mode, key, event in [("ultra", "score", "finished"), ("survival", "ms", "gameover")]:
        report = tournament(binary, *words, "--mode", mode, "--out", tmp_path / mode)
        results = {game["players"][0]: game["results"][0] for game in report["games"]}
        medians = [each["solo"][key]["median"] for each in report["standings"]]
        assert medians == sorted((result[key] for result in results.values()), reverse=True)
        assert results["hard"]["event"] == event
        assert mode != "ultra" or results["hard"]["ms"] == 120_000
        assert run(binary, "replay", report["games"][0]["file"]).returncode == 0

    for flags, reason in [
        (["--mode=ultra", "--resume", "--out", tmp_path / "survival"], "--mode survival"),
        (["--mode=ultra", "--clock=real"], "--clock turns"),
        (["--mode=cheese-18", "--rules=classic"], "--rules srs"),
        (["--mode=cheese"], "cheese-18"),
    ]:
        done = run(binary, "tournament", *words, *flags)
        assert (done.returncode, reason in done.stderr) == (2, True), done.stderr


def test_league_terms_reach_the_games_and_resume_compares_them(binary, tmp_path):
    words = ["--clock=turns", "--rules=srs", "--pace=4", "--seconds=15", "--games=1"]
    words += ["hard", "hard", "--out", tmp_path]
    report = tournament(binary, *words, "--terms=league")
    assert all("terms=league" in setup for setup, _, _ in replays(report)[0].values())
    for flags, cause in [
        ([*words, "--resume"], "has --terms league, and this one has no --terms"),
        (["hard", "easy", "--terms=league"], "--terms league needs --rules srs"),
    ]:
        done = run(binary, "tournament", *flags)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr

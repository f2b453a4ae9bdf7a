"""How the benchmark judges its figures. Nothing here measures anything."""

import pytest
from benches.driver import multiplayer, report, solo, timed
from benches.driver.model import Requirement, Results

RATIO = solo.versus("5k", solo.CPU, "tetris", "baseline")
AT_MOST = Requirement("CPU", RATIO, solo.TIMES, at_most=1.05)


def measured(**servers):
    """Each server's CPU figure in each round; a string is a failed run."""
    results = Results(list(servers))
    for server, runs in servers.items():
        for run in runs:
            results.add("5k", server, run if isinstance(run, str) else {"cpu_us_per_message": run})
    return results


def verdict(requirement, ours):
    return report.verdict(requirement, measured(tetris=ours, baseline=[100] * len(ours)))


@pytest.mark.parametrize(
    ("ours", "expected"),
    [
        ([98, 99, 100, 101, 102], "1.00x (spread 0.02x), met"),
        ([108, 109, 110, 111, 112], "1.10x (spread 0.02x), MISSED"),
        ([90, 96, 100, 104, 110], "1.00x (spread 0.08x), no difference"),
        ([100, 106, 110, 114, 120], "1.10x (spread 0.08x), no difference"),
        ([98, 99, 100, 101, 900], "1.00x (spread 0.02x), met"),
        ([105] * 5, "1.05x (spread 0.00x), met"),
        ([110], "1.10x (one round, so no spread), MISSED"),
        ([100, "a socket closed", 100], "failed"),
        ([], "not measured"),
    ],
)
def test_a_value_closer_to_its_bound_than_the_spread_is_no_difference(ours, expected):
    assert verdict(AT_MOST, ours) == f"- CPU: {expected}"


@pytest.mark.parametrize(
    ("middle", "expected"),
    [(80, "MISSED"), (86, "no difference"), (100, "met"), (116, "no difference"), (120, "MISSED")],
)
def test_the_nearer_of_two_bounds_counts(middle, expected):
    within = Requirement("CPU", RATIO, solo.TIMES, at_least=0.85, at_most=1.15)
    assert verdict(within, [middle + step for step in range(-2, 3)]).endswith(f", {expected}")


def test_noise_that_a_whole_round_shares_cancels():
    baseline = [10, 30, 20, 50, 40]
    results = measured(tetris=[1.1 * each for each in baseline], baseline=baseline)
    assert report.verdict(AT_MOST, results) == "- CPU: 1.10x (spread 0.00x), MISSED"


def test_only_requirements_that_were_measured_appear():
    sections = [solo.SECTION, multiplayer.SECTION]
    assert "baseline" not in report.render(sections, measured(tetris=[1]))
    assert report.render(sections, measured(tetris=[1], baseline=[1])).count("baseline's") == 1


@pytest.mark.parametrize(("excess", "expected"), [(0, "met"), (1, "MISSED")])
def test_each_requirement_of_timed_play_turns_at_its_bound(excess, expected):
    results = Results(["tetris", "floor"])
    results.add("pixels", "tetris", {"pixel_0_p95_ms": 20, "pixel_150_p95_ms": 36 + excess})
    results.add("corrections", "tetris", {"corrections": excess})
    results.add("onlookers", "tetris", {"opponent_p95_ms": 90, "watcher_p95_ms": 175 + excess})
    results.add("timed-players", "tetris", {"cpu_us_per_player_second": 50 + excess})
    results.add("5k", "floor", {"cpu_us_per_player_second": 100})
    verdicts = [report.verdict(each, results) for each in timed.SECTION.requirements]
    assert [text.rpartition(", ")[2] for text in verdicts] == [expected] * 4

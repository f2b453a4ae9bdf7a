"""How much faster than real time `tetris tournament --clock turns` plays.

Matches run one at a time, at the default pace under SRS. The time includes the command's start,
and the game time leaves out the countdowns that real time would add.
"""

import time

from .bots import figure, once, run_tournament
from .model import Figures, Requirement, Row, Section, Workload

PACE = 2
PAIRS = {"hard": ("hard normal --games 40", 200), "expert": ("expert expert --games 5", 100)}


def speeds(binary: str) -> Figures:
    figures: Figures = {"differing": 0}
    for level, (pair, _) in PAIRS.items():
        words = f"{pair} --clock turns --rules srs --pace {PACE}"
        start = time.perf_counter()
        alone = [game["results"] for game in run_tournament(binary, f"{words} --jobs 1")["games"]]
        seconds = time.perf_counter() - start
        crowded = run_tournament(binary, f"{words} --jobs 16")["games"]
        figures[level] = sum(results[0]["pieces"] for results in alone) / PACE / seconds
        figures["differing"] += sum(
            results != game["results"] for results, game in zip(alone, crowded, strict=True)
        )
    return figures


SECTION = Section(
    [
        Workload(
            "turns",
            "Matches on the clock of turns",
            once(speeds),
            [
                Row("times real time, hard v normal / expert v expert", ("hard", "expert"), ".0f"),
                Row("matches that differ at another --jobs, of 45", ("differing",), ".0f"),
            ],
            checkout_only=True,
        )
    ],
    [
        *(
            Requirement(
                f"Turns of {' against '.join(pair.split()[:2])}, at least {least} times real time",
                figure("turns", level),
                "{:.0f}",
                at_least=least,
            )
            for level, (pair, least) in PAIRS.items()
        ),
        Requirement(
            "Turns give the same matches at any --jobs",
            figure("turns", "differing"),
            "{:.0f} differ",
            at_most=0,
        ),
    ],
)

"""What a review costs, and how right it is.

The games are the built-in bots' own, on the clock of turns and on seeds that tuned nothing. The
cost is that of `normal`'s game, which needs both searches for most pieces. The expert's CPU is
that of a solo tournament, and the page's is that of Chromium's renderer with its worker. With
$TBP_BOT, that command also plays 20 matches against itself.
"""

import json
import os
import resource
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import Page

from .bots import figure, once, run_tournament
from .browser import distant_page
from .model import Command, Figures, Requirement, Results, Row, Section, Settings, Workload
from .servers import program

SEED = 950_001
TURNS = f"--clock turns --seed {SEED}"
LEVELS = ("easy", "normal", "hard", "expert")
GOOD_PLAYERS = ("solo_hard", "solo_expert", "match_hard", "match_expert")
PIECES = {"short": 1000, "long": 10_000}
TBP_BOT = os.environ.get("TBP_BOT")
# The pieces judged when the page first showed any, and its longest task on the main thread.
WATCH = """() => {
  const judged = document.getElementById("judged");
  const watched = (window.watched = { first: 0, task: 0 });
  const noteFirst = () => (watched.first ||= judged.value);
  new MutationObserver(noteFirst).observe(judged, { attributes: true });
  new PerformanceObserver((tasks) => {
    watched.task = Math.max(watched.task, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}"""


def replays(binary: str, folder: Path, words: str) -> list[Path]:
    run_tournament(binary, f"{words} {TURNS} --out {shlex.quote(str(folder))}")
    return sorted(folder.glob("*.json"))


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def peak_mib(pid: int) -> float:
    """Zero once the process has ended."""
    _, _, after = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")
    return int(after.split()[0]) / 1024 if after else 0


def command_cost(binary: str, *words: str | Path) -> tuple[float, float]:
    """CPU seconds, and the peak of memory in MiB, which is looked at while the output comes."""
    before, peak = children_cpu(), 0.0
    with subprocess.Popen([binary, *words], stdout=subprocess.PIPE) as process:
        assert process.stdout
        while process.stdout.read(4096):
            peak = max(peak, peak_mib(process.pid))
    return children_cpu() - before, peak


def renderers(page: Page) -> dict[int, float]:
    """The CPU seconds of each process."""
    assert page.context.browser
    answer = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return {p["id"]: p["cpuTime"] for p in answer["processInfo"] if p["type"] == "renderer"}


def page_cost(settings: Settings, server: Command, file: Path) -> Figures:
    with distant_page(settings, server, 0) as (page, _):
        page.goto("replay")
        page.wait_for_selector("html.launched")
        page.evaluate(WATCH)
        before = sum(renderers(page).values())
        page.set_input_files("#file", file)
        page.wait_for_selector("#summary[aria-busy=false]", timeout=300_000)
        after = renderers(page)
        memory = max(map(peak_mib, after))
        return {**page.evaluate("watched"), "s": sum(after.values()) - before, "mib": memory}


def cost(settings: Settings, server: Command) -> Figures:
    binary, figures = server[0], {}
    with tempfile.TemporaryDirectory() as home:
        for length, pieces in PIECES.items():
            words = f"normal --solo --games 1 --rules srs --pieces {pieces}"
            [file] = replays(binary, Path(home, length), words)
            figures[f"{length}_s"], figures[f"{length}_mib"] = command_cost(
                binary, "review", "--json", file
            )
            figures[f"{length}_read_mib"] = command_cost(binary, "replay", file)[1]
            in_page = page_cost(settings, server, file)
            figures |= {f"{length}_page_{name}": value for name, value in in_page.items()}
        for rules in ("srs", "classic"):
            words = f"--solo --games 1 --rules {rules} --pieces {PIECES['long']}"
            before = children_cpu()
            run_tournament(binary, f"expert {words} {TURNS}")
            figures[f"{rules}_expert_s"] = children_cpu() - before
        [file] = replays(binary, Path(home, "classic"), f"hard {words}")
        figures["classic_s"] = command_cost(binary, "review", "--json", file)[0]
    return figures


@cache
def rightness(binary: str) -> Figures:
    tournaments = {
        "solo": f"{' '.join(LEVELS)} --solo --games 20 --pieces 300",
        "match": f"{' '.join(LEVELS)} --games 8 --seconds 150",
    }
    if TBP_BOT:
        entrants = shlex.join(f"{name}=tbp:{TBP_BOT}" for name in ("one", "other"))
        tournaments["tbp"] = f"{entrants} --games 20 --seconds 150"
    counts: dict[str, Figures] = {}
    with tempfile.TemporaryDirectory() as home:
        for kind, words in tournaments.items():
            files = replays(binary, Path(home, kind), f"{words} --rules srs")
            printed = subprocess.check_output([program("bench", "review"), *files])
            counts |= {f"{kind}_{name}": own for name, own in json.loads(printed).items()}

    def share(part: str, whole: str, players: Iterable[str]) -> float:
        parts, wholes = zip(
            *((counts[who][part], counts[who][whole]) for who in players), strict=True
        )
        return sum(parts) / sum(wholes)

    figures = {who: share("accuracy", "games", [who]) for who in counts}
    figures |= {f"{who}_found": share("found", "planted", [who]) for who in GOOD_PLAYERS}
    figures["found"] = share("found", "planted", GOOD_PLAYERS)
    figures["blunders"] = sum(own["blunders"] for own in counts.values())
    figures["confirmed"] = share("confirmed", "blunders", counts)
    if TBP_BOT:
        figures["tbp_mistakes"] = share("mistakes", "pieces", ["tbp_one", "tbp_other"])
    return figures


def ratio(above: str, below: str) -> Callable[[Results], float]:
    return lambda results: figure(COST, above)(results) / figure(COST, below)(results)


def least_lead(results: Results) -> float:
    """Of a level's accuracy over that of the one below it."""
    kinds = ("solo", "match")
    means = [[figure(RIGHT, f"{kind}_{level}")(results) for level in LEVELS] for kind in kinds]
    return min(upper - lower for each in means for lower, upper in pairwise(each))


def least(*names: str) -> Callable[[Results], float]:
    return lambda results: min(figure(RIGHT, name)(results) for name in names)


COST, RIGHT = "review-cost", "review-right"
FOUND = tuple(f"{who}_found" for who in GOOD_PLAYERS)
COST_ROWS = [
    Row("the command's CPU, s", ("short_s", "long_s"), ".2f"),
    Row("its memory, MiB", ("short_mib", "long_mib"), ".1f"),
    Row("that of `tetris replay`, MiB", ("short_read_mib", "long_read_mib"), ".1f"),
    Row("the page's CPU, s", ("short_page_s", "long_page_s"), ".2f"),
    Row("its memory, MiB", ("short_page_mib", "long_page_mib"), ".0f"),
    Row("pieces judged when it first shows any", ("short_page_first", "long_page_first"), ".0f"),
    Row("its longest task, ms, 0 if under 50", ("short_page_task", "long_page_task"), ".0f"),
]
RIGHT_ROWS = [
    Row("accuracy alone, easy to expert", tuple(f"solo_{level}" for level in LEVELS), ".1f"),
    Row("accuracy in matches", tuple(f"match_{level}" for level in LEVELS), ".1f"),
    Row("careless holes found: hard, expert alone, then in matches", FOUND, ".1%"),
    Row("blunders from which the expert played on", ("blunders",), ".0f"),
]
COST_BOUNDS = [
    ("A review, at most 20 times the expert's CPU", "long_s", "srs_expert_s", 20),
    ("The same under classic rules", "classic_s", "classic_expert_s", 20),
    ("The page's review, at most 3 times the command's", "short_page_s", "short_s", 3),
    ("The same for ten times the pieces", "long_page_s", "long_s", 3),
    ("Ten times the pieces, at most 11 times the command's CPU", "long_s", "short_s", 11),
    ("Ten times the pieces, at most 11 times the page's CPU", "long_page_s", "short_page_s", 11),
    ("Ten times the pieces, at most 1.1 times the command's memory", "long_mib", "short_mib", 1.1),
    ("The command's memory, at most 1.1 times that of a replay", "long_mib", "long_read_mib", 1.1),
]

SECTION = Section(
    [
        Workload(COST, "A review of 1,000 / 10,000 pieces", cost, COST_ROWS, checkout_only=True),
        Workload(RIGHT, "The review's verdicts", once(rightness), RIGHT_ROWS, checkout_only=True),
    ],
    [
        *(
            Requirement(text, ratio(above, below), "{:.2f}x", at_most=bound)
            for text, above, below, bound in COST_BOUNDS
        ),
        Requirement(
            "The page's first results, within a tenth of 1,000 pieces",
            figure(COST, "short_page_first"),
            "{:.0f}",
            at_most=100,
        ),
        Requirement("Each level more accurate than the last", least_lead, "{:+.1f}", at_least=0.1),
        Requirement(
            "The expert's accuracy, at least 95",
            least("solo_expert", "match_expert"),
            "{:.1f}",
            at_least=95,
        ),
        Requirement(
            "Careless holes that are found, at least 90%",
            figure(RIGHT, "found"),
            "{:.1%}",
            at_least=0.9,
        ),
        Requirement(
            "Mistakes of the TBP bot, at most 3%",
            figure(RIGHT, "tbp_mistakes"),
            "{:.1%}",
            at_most=0.03,
        ),
        Requirement(
            "Blunders after which the best placement does better, at least 80%",
            figure(RIGHT, "confirmed"),
            "{:.1%}",
            at_least=0.8,
        ),
    ],
)

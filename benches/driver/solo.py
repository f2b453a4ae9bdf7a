"""Solo classic games: the workloads, and what is required of the server under them."""

from collections.abc import Callable
from functools import partial

from .measure import start_up, under_load
from .model import BASELINE, NotMeasuredError, Requirement, Results, Row, Section, Workload

CPU = Row("CPU per message, µs", ("cpu_us_per_message",), ".2f")
PLAYER_CPU = Row("CPU per player-second, µs", ("cpu_us_per_player_second",), ".1f")
REPLY = Row("key to reply, p50 / p99, ms", ("reply_p50_ms", "reply_p99_ms"), ".2f", timed=True)
KEYS = Row("keys a second", ("keys_per_second",), ",.0f", timed=True)
MEMORY = Row("resident memory per game, KiB", ("kib_per_game",), ".2f")
TICKS = Row(
    "tick error, p50 / p99 / max, ms",
    ("tick_p50_ms", "tick_p99_ms", "tick_max_ms"),
    ".1f",
    timed=True,
)
SHARES = Row("CPU in use, server / load generator", ("server_cpu_share", "load_cpu_share"), ".0%")
STOLEN = Row("CPU time stolen by the host", ("stolen_share",), ".0%")
START = Row("to first message, ms", ("start_ms",), ".1f")


def loaded(name: str, title: str, arguments: str, *rows: Row) -> Workload:
    return Workload(name, title, partial(under_load, arguments=arguments), [*rows, SHARES])


def players(name: str, games: int, rate: int, ramp: float, *rows: Row) -> Workload:
    title = f"{games:,} players, {rate} {'key' if rate == 1 else 'keys'}/s"
    return loaded(name, title, f"--games {games} --ramp {ramp} players {rate}", CPU, REPLY, *rows)


def ratio(over: tuple[str, str], under: tuple[str, str], row: Row) -> Callable[[Results], float]:
    """Each side is a workload and a server."""

    def value(results: Results) -> float:
        top, bottom = (results.median(*side, row.figures[0]) for side in (over, under))
        if bottom <= 0:
            raise NotMeasuredError("not measurable")
        return top / bottom

    return value


def versus(workload: str, row: Row, over: str, under: str) -> Callable[[Results], float]:
    return ratio((workload, over), (workload, under), row)


def memory(results: Results) -> float:
    return max(results.median(name, "tetris", "kib_per_game") for name in ("1k", "10k"))


def tick_excess(results: Results) -> float:
    ours, floor = (results.median("10k", name, "tick_p99_ms") for name in ("tetris", "floor"))
    return ours - floor


TIMES = "{:.2f}x"


def against_bun(what: str, workload: str) -> Requirement:
    text = f"CPU per message, {what}, no more than Bun's"
    return Requirement(text, versus(workload, CPU, "tetris", "bun"), TIMES, at_most=1)


def against_baseline(what: str, workload: str, row: Row, at_most: float) -> Requirement:
    text = f"{what}, at most {at_most}x the baseline's"
    value = versus(workload, row, "tetris", BASELINE)
    return Requirement(text, value, TIMES, at_most=at_most)


SECTION = Section(
    [
        players("1k", 1000, 5, 0.5, MEMORY),
        players("5k", 5000, 5, 1.5, PLAYER_CPU),
        players("10k", 10000, 1, 3, MEMORY, TICKS, STOLEN),
        loaded("saturated", "500 closed loops", "--games 500 --ramp 0 saturate", CPU, KEYS, REPLY),
        loaded("bots", "500 bots, a placement a write", "--games 500 --ramp 0 bots", CPU, KEYS),
        Workload("start", "Start", start_up, [START]),
    ],
    [
        Requirement(
            "CPU per message, 5,000 players, at most 1.1x the floor's",
            versus("5k", CPU, "tetris", "floor"),
            TIMES,
            at_most=1.1,
        ),
        against_bun("1,000 players", "1k"),
        against_bun("5,000 players", "5k"),
        against_bun("10,000 players", "10k"),
        against_bun("saturated", "saturated"),
        against_bun("bots", "bots"),
        Requirement(
            "CPU per reply, saturated, aiohttp needs at least 3.3x as much",
            versus("saturated", CPU, "aiohttp", "tetris"),
            TIMES,
            at_least=3.3,
        ),
        Requirement(
            "CPU per reply, saturated, Node needs at least 2x as much",
            versus("saturated", CPU, "node", "tetris"),
            TIMES,
            at_least=2,
        ),
        Requirement(
            "Memory per game, at most 2.5 KiB at both 1,000 and 10,000 games",
            memory,
            "{:.2f} KiB",
            at_most=2.5,
        ),
        Requirement(
            "Memory per game, the same at 10,000 games as at 1,000, within 15%",
            ratio(("10k", "tetris"), ("1k", "tetris"), MEMORY),
            TIMES,
            at_least=0.85,
            at_most=1.15,
        ),
        Requirement(
            "Tick error, p99, 10,000 games, within 5 ms of the floor's",
            tick_excess,
            "{:+.1f} ms",
            at_most=5,
            timed_by="10k",
        ),
        Requirement(
            "Start to first message, less than Bun's",
            versus("start", START, "tetris", "bun"),
            TIMES,
            at_most=1,
        ),
        against_baseline("CPU per message, 5,000 players", "5k", CPU, 1.05),
        against_baseline("CPU per message, saturated", "saturated", CPU, 1.05),
    ],
)

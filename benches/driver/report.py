"""The table and the verdicts, as Markdown."""

import statistics
from contextlib import suppress

from .model import NotMeasuredError, Requirement, Results, Row, Section

BUSY_SHARE = 0.9
LATE_MS = 5
MARK = " †"
FOOTNOTE = (
    f"† The load generator was the limit: it used at least {BUSY_SHARE:.0%} of its core and more"
    f" than the server did, or sent 1% of its keys over {LATE_MS} ms late."
)
LEGEND = (
    "Each value is the median of the rounds' values. Their spread is the width of their middle"
    " half: of five rounds, the second highest less the second lowest. A value that is closer to"
    ' its bound than the spread is "no difference".'
)


def load_was_limit(results: Results, workload: str, server: str) -> bool:
    with suppress(NotMeasuredError):
        share = results.median(workload, server, "load_cpu_share")
        if share >= max(BUSY_SHARE, results.median(workload, server, "server_cpu_share")):
            return True
        return results.median(workload, server, "send_lag_p99_ms") > LATE_MS
    return False


def cell(results: Results, workload: str, server: str, row: Row) -> str:
    try:
        values = [results.median(workload, server, figure) for figure in row.figures]
    except NotMeasuredError as reason:
        return str(reason)
    mark = MARK if row.timed and load_was_limit(results, workload, server) else ""
    return " / ".join(format(value, row.style) for value in values) + mark


def table(sections: list[Section], results: Results) -> str:
    lines = [["Workload", "Measure", *results.servers]]
    for workload in (each for section in sections for each in section.workloads):
        for index, row in enumerate(workload.rows if workload.name in results.runs else []):
            cells = [
                cell(results, workload.name, server, row) if workload.suits(server) else ""
                for server in results.servers
            ]
            lines.append(["" if index else workload.title, row.label, *cells])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def spread_of(values: list[float]) -> float:
    lower, _, upper = statistics.quantiles(values, method="inclusive")
    return upper - lower


def outcome(requirement: Requirement, value: float, spread: float) -> str:
    margin = min(value - requirement.at_least, requirement.at_most - value)
    if abs(margin) < spread:
        return "no difference"
    return "met" if margin >= 0 else "MISSED"


def verdict(requirement: Requirement, results: Results) -> str:
    try:
        values = [requirement.value(each) for each in results.rounds() or [results]]
    except NotMeasuredError as reason:
        return f"- {requirement.text}: {reason}"
    value, spread, note = statistics.median(values), 0.0, "one round, so no spread"
    if len(values) > 1:
        spread = spread_of(values)
        note = f"spread {requirement.style.format(spread).lstrip('+')}"
    workload = requirement.timed_by
    mark = MARK if workload and load_was_limit(results, workload, "tetris") else ""
    shown = f"{requirement.style.format(value)}{mark} ({note})"
    return f"- {requirement.text}: {shown}, {outcome(requirement, value, spread)}"


def render(sections: list[Section], results: Results) -> str:
    figures = table(sections, results)
    verdicts = [verdict(each, results) for section in sections for each in section.requirements]
    verdicts = [each for each in verdicts if not each.endswith(": not measured")]
    failures = [f"- FAILED: {failure}" for failure in results.failures()]
    parts = [
        figures,
        FOOTNOTE if MARK in figures else "",
        "\n".join(verdicts),
        LEGEND,
        "\n".join(failures),
    ]
    return "\n\n".join(filter(None, parts))

"""Runs every chosen workload against every chosen server, round after round."""

import json
import signal
import subprocess
import sys

from . import (
    bots,
    cluster,
    database,
    grading,
    machine,
    multiplayer,
    options,
    parties,
    players,
    report,
    review,
    solo,
    timed,
    turns,
)
from .model import Results, RunError, Settings
from .servers import commands, program

PARTS = (
    solo,
    multiplayer,
    cluster,
    timed,
    database,
    players,
    parties,
    bots,
    turns,
    grading,
    review,
)
SECTIONS = [each.SECTION for each in PARTS]


def main() -> int:
    workloads = {each.name: each for section in SECTIONS for each in section.workloads}
    chosen = options.parse(list(workloads))
    # Exiting by exception lets each run stop the processes that it started.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))

    server_cpu, load_cpu = machine.choose_cpus()
    machine.raise_file_limit()
    servers = commands(chosen)
    load = chosen.load or program("bench", "load")
    pin = None if chosen.unpinned else server_cpu
    settings = Settings(load, chosen.seconds, pin, load_cpu, chosen.match_seconds)
    heading = machine.describe(settings, servers, chosen.runs)
    results = Results(list(servers))
    for number in range(chosen.runs):
        # Rotated, so that no server always follows the same one.
        first = number % len(servers)
        order = results.servers[first:] + results.servers[:first]
        for workload in chosen.workloads:
            for server in filter(workloads[workload].suits, order):
                step = f"round {number + 1}/{chosen.runs}: {workload} on {server}"
                print(step, file=sys.stderr)
                try:
                    results.add(
                        workload, server, workloads[workload].run(settings, servers[server])
                    )
                except (RunError, OSError, subprocess.TimeoutExpired) as error:
                    print(f"  FAILED: {error}", file=sys.stderr)
                    results.add(workload, server, str(error))

    print(heading, report.render(SECTIONS, results), sep="\n\n")
    if chosen.json:
        chosen.json.write_text(json.dumps({"setup": heading, "runs": results.runs}, indent=1))
    return 1 if results.failures() else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)

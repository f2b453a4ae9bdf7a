"""`tetris grade` on copies of a right Python server, on every CPU.

Each copy notes the CPU time that it has used ten times a second, since it is ended without
warning. $GRADE_COPIES changes how many there are.
"""

import csv
import os
import shlex
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from .bots import figure, once
from .model import Figures, Requirement, Row, RunError, Section, Workload
from .servers import ROOT

COPIES = int(os.environ.get("GRADE_COPIES", "100"))
METER = """import os, threading, time
def note_cpu():
    file = os.open(f"{os.environ['METERS']}/{os.getpid()}", os.O_WRONLY | os.O_CREAT)
    while True:
        os.pwrite(file, b"%12.3f" % time.process_time(), 0)
        time.sleep(0.1)
threading.Thread(target=note_cpu, daemon=True).start()
"""


def grade(binary: str, copies: int) -> Figures:
    server = METER + (ROOT / "tests/tools/submission/tetris.py").read_text()
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        folders = [home / f"student-{number}" for number in range(copies)]
        for folder in folders:
            folder.mkdir()
            (folder / "tetris.py").write_text(server)
        (home / "meters").mkdir()
        flags = [
            f"--run={shlex.quote(sys.executable)} tetris.py --port {{port}}",
            f"--with={ROOT / 'tests/adapter/tilestub.py'}",
            f"--env=METERS={home / 'meters'}",
            f"--out={home / 'grades'}",
        ]
        start = time.perf_counter()
        done = subprocess.run([binary, "grade", *folders, *flags], capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if done.returncode:
            raise RunError(done.stderr.strip()[-200:])
        rows = csv.DictReader((home / "grades/grades.csv").read_text("utf-8-sig").splitlines())
        used = [float(meter.read_text()) for meter in (home / "meters").iterdir()]
    return {
        "seconds": seconds,
        "cpu": sum(used),
        "allowed": 1.5 * sum(used) / len(os.sched_getaffinity(0)) + 30,
        "short": copies - sum(row["score"] == "100" for row in rows),
        "again": len(used) - copies,
    }


@cache
def grading(binary: str) -> Figures:
    figures = grade(binary, COPIES)
    share = figures["seconds"] / figures["allowed"]
    return {**figures, "share": share, "one_s": grade(binary, 1)["seconds"]}


ROWS = [
    Row("seconds, taken / allowed", ("seconds", "allowed"), ".0f"),
    Row("the servers' CPU, s", ("cpu",), ".0f"),
    Row("judged again / below 100 points", ("again", "short"), ".0f"),
    Row("seconds for one alone", ("one_s",), ".1f"),
]

SECTION = Section(
    [Workload("grade", f"Grading {COPIES} servers", once(grading), ROWS, checkout_only=True)],
    [
        Requirement(
            "Grading a class, within 1.5 times the servers' CPU over the cores, plus 30 s",
            figure("grade", "share"),
            "{:.0%} of that",
            at_most=1,
        ),
        Requirement(
            "Right servers below 100 points, none", figure("grade", "short"), "{:.0f}", at_most=0
        ),
        Requirement(
            "One submission, within 25 s", figure("grade", "one_s"), "{:.1f} s", at_most=25
        ),
    ],
)

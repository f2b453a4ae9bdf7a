"""Running the commands, and the programs that they run."""

import json
import shlex
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent


def run(binary, *words):
    return subprocess.run([binary, *map(str, words)], capture_output=True, text=True)


def python(*words):
    return shlex.join([sys.executable, *map(str, words)])


def tbp_bot(log, *flags):
    return python(HERE / "tbp_bot.py", "--log", log, *flags)


def heard(log, kind=None):
    """What the TBP bot was sent."""
    messages = map(json.loads, log.read_text().splitlines() if log.exists() else [])
    return [message for message in messages if kind in (None, message["type"])]


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def alive(log):
    """The states of the bot and of the processes that it started."""
    pids = ",".join(str(pid) for message in heard(log, "pids") for pid in message["pids"])
    assert pids
    return [
        state for state in run("ps", "-o", "stat=", "-p", pids).stdout.split() if state[0] != "Z"
    ]


def expect_no_process_left(log):
    assert not alive(log)

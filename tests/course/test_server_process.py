"""Starting the binary from Python, and leaving nothing behind."""

import os
import subprocess
import sys

import pytest

import tetris_binary

OWNER = """
import sys, pathlib, tetris_binary
with tetris_binary.running(pathlib.Path(sys.argv[1])) as server:
    print("started", flush=True)
    input()
"""


def test_the_server_dies_when_its_owner_is_killed(binary):
    with subprocess.Popen(
        [sys.executable, "-c", OWNER, binary],
        cwd=tetris_binary.ROOT / "tests/adapter",
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as owner:
        assert owner.stdout.readline() == b"started\n"
        owner.kill()
        owner.wait()
        # The server shares the owner's stderr, so this times out for as long as it lives.
        owner.communicate(timeout=60)


def test_a_server_that_cannot_start_is_an_error_not_a_hang(serve):
    with pytest.raises(RuntimeError, match="did not start"):
        serve("--no-such-flag")


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colours_unless_no_color_is_set(binary, no_color, coloured):
    ours, terminal = os.openpty()
    env = {"NO_COLOR": no_color}
    with subprocess.Popen(
        [binary, "--port", "0"], env=env, stdout=subprocess.DEVNULL, stderr=terminal
    ) as server:
        with open(ours, "rb") as log:
            line = log.readline()
        server.kill()
    os.close(terminal)
    assert b"INFO" in line
    assert (b"\x1b[" in line) == coloured

"""The entry point of `make grade`: runs an autograder file against the build of `make start`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

# Once loaded, the adapter wins even if the autograder puts a student's folder first on sys.path.
import tetris  # noqa: F401
import tetris_binary


def main(path: str = "", *pytest_flags: str) -> int:
    if not path:
        sys.exit("usage: make grade TESTS=path/to/autograder.py")
    tests = Path(path).expanduser().resolve()
    if not tests.exists():
        sys.exit(f"no such autograder: {tests}")
    try:
        os.environ["TETRIS_BIN"] = str(tetris_binary.find_or_build("quick"))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"no server to grade: {error}")

    # The autograder finds the files beside it, but they configure nothing and gain no caches.
    folder = tests if tests.is_dir() else tests.parent
    os.chdir(folder)
    sys.path.append(str(folder))
    sys.dont_write_bytecode = True
    isolation = [
        f"--config-file={os.devnull}",
        "--rootdir=.",
        "--noconftest",
        "--import-mode=importlib",
        "-pno:cacheprovider",
    ]
    target = os.path.join(os.curdir, tests.relative_to(folder))
    asyncio = ["--asyncio-mode=auto", "-o", "asyncio_default_fixture_loop_scope=fixture-scope"]
    graded = (
        f"this project's server, {os.environ['TETRIS_BIN']}, and no tetris.py. "
        "For another server, run `tetris check URL`."
    )
    print(f"Grading {graded}", flush=True)
    status = pytest.main([*isolation, *asyncio, *pytest_flags, target])
    print(f"Graded {graded}")
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

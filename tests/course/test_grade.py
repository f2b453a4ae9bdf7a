"""`make grade`, on autograders in awkward places."""

import subprocess

import pytest

from tetris_binary import ROOT

AUTOGRADER = """
import os, sys
sys.path.insert(0, os.path.dirname(__file__))

import tilestub
tilestub.new_tile = lambda: 6
import tetris
from aiohttp import web
from beside import NEXT

async def test_opening(aiohttp_client):
    app = web.Application()
    tetris.setup_app(app)
    ws = await (await aiohttp_client(app)).ws_connect("/ws")
    assert (await ws.receive_json())["next"] == NEXT
"""


def grade(path):
    command = ["make", "grade", f"TESTS={path}", "ARGS="]
    return subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def students_folder(folder, autograder, expected_next):
    """Puts an autograder among files that would each break the run if they were used."""
    folder.mkdir()
    (folder / autograder).write_text(AUTOGRADER)
    (folder / "beside.py").write_text(f"NEXT = {expected_next}")
    (folder / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option")
    for name in ["tetris.py", "tilestub.py", "conftest.py"]:
        (folder / name).write_text(f"raise SystemExit('the wrong {name}')")
    return folder


@pytest.mark.parametrize("name", ["mp10 checks.v2.py", "test.py"])
def test_a_file_among_a_students_own_is_graded_and_leaves_no_trace(tmp_path, name):
    folder = students_folder(tmp_path / 'Ann\'s "$HOME" [copy]', name, expected_next=6)
    before = set(folder.rglob("*"))
    run = grade(folder / name)
    assert run.returncode == 0, run.stdout
    assert "1 passed" in run.stdout
    assert set(folder.rglob("*")) == before
    said = [line for line in run.stdout.splitlines() if "tetris check" in line]
    assert [line.split()[0] for line in said] == ["Grading", "Graded"]
    assert all("this project's server" in line and "no tetris.py" in line for line in said)
    assert run.stdout.index("Grading") < run.stdout.index("1 passed") < run.stdout.index("Graded")


def test_a_failing_autograder_fails_the_command(tmp_path):
    folder = students_folder(tmp_path / "tetris", "test_mp.py", expected_next=7)
    run = grade(folder)
    assert run.returncode != 0
    assert "assert 6 == 7" in run.stdout


@pytest.mark.parametrize(("path", "hint"), [("", "usage:"), ("absent.py", "no such autograder")])
def test_a_missing_file_is_explained(path, hint):
    run = grade(path)
    assert run.returncode != 0
    assert hint in run.stdout

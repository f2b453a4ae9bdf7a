"""`tetris grade`: a class with every kind of bad submission, second runs, and the formats."""

import csv
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from .commands import HERE, python, run, wait_until

SERVER = (HERE / "submission" / "tetris.py").read_text()
AREAS = ["protocol", "moves", "turns", "drops", "clears", "game-over", "clock"]
# Each of these runs in the copy, after PRELUDE. `shared` is a folder that all can see.
PRELUDE = """import os, pathlib, socket, sys, time
shared, port = pathlib.Path(os.environ["SHARED"]), int(os.environ["PORT"])
with open(shared / "pids", "a") as pids: print(os.getpid(), file=pids)
"""
# It floods, leaves a process and files behind, and is robbed of its first port. Its game is right.
UNTIDY = """
if not (shared / "port").is_symlink():
    (shared / "port").symlink_to(str(port))
    while not (shared / "taken").exists(): time.sleep(0.02)
    socket.create_server(("127.0.0.1", port))
os.system(f"setsid sleep 600 & echo $! >> {shared}/pids; mktemp; mkdir -p a/b; chmod 0 a")
for _ in range(51): print("x" * 10**6)
"""
THIEF = """
while not (shared / "port").is_symlink(): time.sleep(0.02)
held = socket.create_server(("127.0.0.1", int(os.readlink(shared / "port"))))
(shared / "taken").touch()
time.sleep(600)
"""
CRASH = """
keys, press = iter(range(3000)), Game.press
def press_or_crash(game, key):
    if next(keys, None) is None:
        print("<b>boom</b>")
        os._exit(3)
    return press(game, key)
Game.press = press_or_crash
"""
BAD = {
    "b-thief": (THIEF, "and not on the port that it was given"),
    "index.html": ("def (", "SyntaxError"),
    "=cmd": ("while True: time.sleep(0.01)", "did not listen on its port within 4 s"),
    "<i>Zoë #1": ("a = []\nwhile True: a.append(b'x' * 10**7); time.sleep(0.02)", "150 MB of"),
    "disk": ("open('f', 'w').truncate(2 * 10**9); time.sleep(600)", "too much to disk"),
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The working folder, with a folder for temporary files that must be left empty."""
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setenv("SHARED", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    assert os.listdir(tmp_path / "tmp") == []
    if (tmp_path / "pids").exists():
        pids = ",".join((tmp_path / "pids").read_text().split())
        assert run("ps", "-o", "args=", "-p", pids).stdout == ""


def write(path, text=""):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def gradebook():
    with open("out/grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def dates(folder):
    return {path: path.lstat().st_mtime_ns for path in Path(folder).rglob("*")}


def test_each_bad_submission_costs_only_its_student(binary, home):
    write("class/a-untidy/mp10/tetris.py", PRELUDE + UNTIDY + SERVER)
    write("class/a-untidy/__MACOSX/mp10/tetris.py")
    write("class/a-untidy/notes", "mine")
    Path("class/a-untidy/mp10/tilestub.py").symlink_to(home / "class/a-untidy/notes")
    Path("class/a-untidy/loop").symlink_to(".")
    os.mkfifo("class/a-untidy/pipe")
    with open("class/a-untidy/video", "w") as video:
        video.truncate(10**10)
    wrong_turn = SERVER.replace('1 if key == "cw" else -1', "1")
    crash = wrong_turn.replace("def setup_app", CRASH + "def setup_app")
    write("class/a-crash/tetris.py", PRELUDE + crash)
    for name, (code, _) in BAD.items():
        write(f"class/{name}/tetris.py", PRELUDE + code)
    for path in ["several/a/tetris.py", "several/b/tetris.py", "none/main.py", "late.zip"]:
        write(f"class/{path}")
    write("more/none/main.py")
    Path("more/none/tetris.py").symlink_to(home / "class/a-untidy/mp10/tetris.py")
    before = dates("class")

    words = ["--run", python("tetris.py", "--port", "{port}"), "--entry=tetris.py", "--out=out"]
    words += ["--with", HERE.parent / "adapter/tilestub.py", "--env=SHARED", "--memory=150"]
    words += ["--start-seconds=4", "--jobs=48"]
    done = run(binary, "grade", *words, *Path("class").iterdir(), "more/none")
    assert done.returncode == 0, done.stderr
    assert dates("class") == before
    rows = gradebook()
    assert list(rows["disk"]) == ["name", "score", "max_score", *AREAS, "trouble"]
    assert list(rows) == sorted(rows, key=lambda name: name.lstrip("'"))
    untidy, crashed = rows.pop("a-untidy"), rows.pop("a-crash")
    assert untidy["score"] == "100"
    assert "left a process behind" in untidy["trouble"]
    assert "printed more than 50 MB" in untidy["trouble"]
    assert crashed["trouble"] == "it ended during the check (exit status: 3): <b>boom</b>"
    assert 0 < float(crashed["score"]) < 100
    troubles = {name.replace("=", "'="): trouble for name, (_, trouble) in BAD.items()} | {
        "several": "there are several",
        "class/none": 'there is no "tetris.py"',
        "more/none": "a link to something that is not in the folder",
        "late.zip": "not a folder",
    }
    assert rows.keys() == troubles.keys()
    for name, trouble in troubles.items():
        assert (rows[name]["score"], rows[name]["max_score"]) == ("0", "100")
        assert trouble in rows[name]["trouble"]

    index, feedback = (Path("out", n).read_text() for n in ["index.html", "a-crash/feedback.html"])
    links = {unquote(part.split("'")[0].split("#")[0]) for part in index.split("href='")[1:]}
    assert len(links) == len(rows) + 3
    assert all(Path("out", link).is_file() for link in links)
    assert "<i>Zo" not in index
    assert "<b>boom" not in index + feedback
    assert "boom" in feedback
    faults = json.loads(Path("out/a-crash/report.json").read_text())["differences"]
    turn = next(fault for fault in faults if fault["kind"] == "turn")
    assert "<rect class='live'" in feedback
    assert run(binary, "replay", f"out/a-crash/{turn['replay']}").returncode == 0

    # These come from the saved report, so no server runs.
    alone = [binary, "grade", *words, "class/a-crash"]
    result = json.loads(run(*alone, "--format=gradescope").stdout)
    assert result["score"] == float(crashed["score"])
    assert [test["score"] for test in result["tests"]] == [float(crashed[a]) for a in AREAS]
    assert turn["rule"] in result["tests"][2]["output"]
    result = json.loads(run(*alone, "--format=prairielearn").stdout)
    assert (result["gradable"], result["score"]) == (True, float(crashed["score"]) / 100)
    suites = ElementTree.fromstring(run(*alone, "--format=junit").stdout)
    assert turn["rule"] in suites.find(".//testcase[@name='turns']/failure").text
    assert len(gradebook()) == len(rows) + 2


def test_a_second_run_grades_only_what_is_new_or_changed(binary, home):
    def graded(*words):
        write("ran")
        command = "sh -c 'cat {dir}/name >> $SHARED/ran'"
        flags = ["--run", command, "--with=starter", "--env=SHARED", "--out=out", "--jobs=99"]
        assert run(binary, "grade", *flags, *words).returncode == 0
        return "".join(sorted(Path("ran").read_text()))

    write("starter/given")
    for name in "abc":
        write(f"{name}/name", name)
    assert graded("a", "b/", "./a") == "ab"
    write("a/name", "a")
    write("b/name", "B")
    assert graded("a", "b", "out") == "B"
    assert (graded("c"), list(gradebook())) == ("c", ["a", "b", "c"])
    shutil.rmtree("c")
    assert (graded("a", "b"), list(gradebook())) == ("", ["a", "b"])
    write("starter/given", "changed")
    assert graded("a") == "a"
    assert (graded("a", "--points=clock=0"), gradebook()["a"]["max_score"]) == ("a", "85")
    assert graded("a", "--points=clock=0", "--run=sh -c 'echo x >> $SHARED/ran'") == "\nx"


def test_a_report_of_version_1_still_gives_the_gradebook(binary, home):
    write("ada/start", "exit 1")
    words = [binary, "grade", "ada", "--run=sh start", "--out=out"]
    run(*words)
    report = Path("out/ada/report.json")
    stored = json.loads((HERE.parent / "reports/version-1.json").read_text())
    origin = json.loads(report.read_text())["origin"]
    report.write_text(json.dumps({**stored, "origin": origin}))
    result = json.loads(run(*words, "--format=gradescope").stdout)
    assert result["score"] == float(gradebook()["ada"]["score"]) == stored["score"] > 0
    assert stored["differences"][0]["rule"] in result["tests"][2]["output"]


def test_ctrl_c_keeps_what_is_done(binary, home):
    write("a/start", "exit 1")
    write("b/start", "echo $$ > $SHARED/pids; exec sleep 600")
    words = ["grade", "a", "b", "--run=sh start", "--env=SHARED", "--out=out"]
    with subprocess.Popen([binary, *words], process_group=0) as process:
        wait_until(lambda: Path("out/a/report.json").exists() and Path("pids").exists())
        os.killpg(process.pid, signal.SIGINT)
    assert (process.returncode, list(gradebook())) == (130, ["a"])
    assert "Not graded yet: 1" in Path("out/index.html").read_text()


def test_each_format_says_that_a_server_never_started(binary, home):
    write("a/start", r"printf 'no \033<&\377\n'; exit 1")

    def printed(name):
        return run(binary, "grade", "a", "--run=sh start", f"--format={name}").stdout

    result = json.loads(printed("gradescope"))
    assert result["score"] == 0
    assert "no <&" in result["output"]
    assert [test["max_score"] for test in result["tests"]] == [15, 10, 20, 15, 15, 10, 15]
    result = json.loads(printed("prairielearn"))
    assert (result["gradable"], result["score"]) == (False, 0)
    assert result["tests"][0].keys() >= {"name", "points", "max_points", "message"}
    suites = ElementTree.fromstring(printed("junit"))
    assert [case.get("name") for case in suites.findall(".//testcase[error]")] == AREAS
    assert sorted(os.listdir()) == ["a", "tmp"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("class/a", "--out"),
        ("class/b --out=out", "cannot read"),
        ("class/a class --format=junit", "one folder"),
        ("class/a --out=out --run=no-such-program", "not found"),
        ("class/a --out=out --with=nothing", "--with"),
        ("class/a --out=out --points=spins=1", "spins"),
        ("class/a --out=class/a/grades", "would change"),
        ("class/a --out=class", "would change"),
        ("class/a --out=starter", "index.html"),
    ],
)
def test_what_would_spoil_the_run_is_refused_before_it(binary, home, words, cause):
    write("class/a/tetris.py")
    write("starter/index.html")
    done = run(binary, "grade", "--run=true", *words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert (sorted(os.listdir()), len(dates("class"))) == (["class", "starter", "tmp"], 2)

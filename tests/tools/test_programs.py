"""The programs that the commands start: what they are given, and that none is left."""

import json
import os
import signal
import subprocess

import pytest

from .commands import alive, expect_no_process_left, heard, python, run, tbp_bot, wait_until

ALONE = ["tournament", "--solo", "--games=1", "--pieces=5"]


@pytest.mark.parametrize("starter", ["run", "tbp", "bot"])
def test_a_program_gets_only_the_variables_that_it_needs(binary, tmp_path, monkeypatch, starter):
    secrets = ["TETRIS_DATABASE", "TETRIS_NATS", "PGPASSWORD", "ANY_TOKEN"]
    for name in [*secrets, "LC_TIME", "VIRTUAL_ENV", "WANTED"]:
        monkeypatch.setenv(name, "s3cret" if name in secrets else "C")
    monkeypatch.chdir(tmp_path)
    command = python("-c", "import json, os; json.dump({**os.environ}, open('got', 'w'))", "{url}")
    words = (
        ["bot", "127.0.0.1:0/?rules=srs", "--tbp", command]
        if starter == "bot"
        else [*ALONE, "--rules=srs", f"A={starter}:{command}"]
    )
    run(binary, *words, "--env=WANTED", "--env=GIVEN=a=b")
    got = json.loads((tmp_path / "got").read_text())
    assert "s3cret" not in got.values()
    names = ["PATH", "LC_TIME", "VIRTUAL_ENV", "WANTED", "GIVEN"]
    assert [got[name] for name in names] == [os.environ["PATH"], "C", "C", "C", "a=b"]


@pytest.mark.parametrize("address", ["{url}", '"{url}"', '"$TETRIS_GAME_URL"'])
def test_a_shell_gets_the_whole_address(binary, address):
    done = run(binary, *ALONE, "--json", f"A=run:sh -c '\"{binary}\" bot {address} --pps=1000'")
    [result] = json.loads(done.stdout)["games"][0]["results"]
    assert (result["pieces"], result["trouble"]) == (5, None)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGQUIT", "SIGHUP", "SIGKILL"])
@pytest.mark.parametrize("starter", ["bot", "tournament"])
def test_nothing_outlives_a_signal_to_the_commands_group(binary, serve, tmp_path, starter, name):
    log = tmp_path / "heard"
    words = (
        [f"{serve().url}/ws?rules=srs", "--tbp", tbp_bot(log)]
        if starter == "bot"
        else ["--rules=srs", "--games=1", "easy", f"A=tbp:{tbp_bot(log)}"]
    )
    with subprocess.Popen(
        [binary, starter, *words],
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # also under nohup
    ) as process:
        wait_until(lambda: heard(log, "rules"))
        os.killpg(process.pid, signal.Signals[name])
    if name == "SIGKILL":
        wait_until(lambda: not alive(log))
    else:
        assert process.returncode == 130
        expect_no_process_left(log)


@pytest.mark.parametrize(
    ("end", "said"), [("exit 3", "exit status: 3"), ("kill $$", "signal: 15 (SIGTERM)")]
)
def test_the_report_says_how_a_program_ended(binary, end, said):
    assert (
        f"its program ended ({said})" in run(binary, *ALONE, f"A=run:sh -c '{end}' {{url}}").stdout
    )


@pytest.mark.parametrize(
    ("command", "script", "mode", "cause"),
    [
        ("no-such-program", "", 0o755, '"no-such-program" could not be started: No such file'),
        (r"bots\ada.exe", "", 0o755, "backslash"),
        ("python3 “my bot.py”", "", 0o755, "curly quotes"),
        ("ada", "#!/bin/sh\n", 0o755, "needs ./"),
        ("./ada", "#!/bin/sh\n", 0o644, "not executable"),
        ("./ada", "#!/no/such/python\n", 0o755, "interpreter is missing"),
        ("./ada", "#!/usr/bin/env sh\r\n", 0o755, "Unix line ends"),
    ],
)
def test_a_command_that_cannot_start_is_refused_before_any_game(
    binary, tmp_path, monkeypatch, command, script, mode, cause
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ada").write_text(script)
    (tmp_path / "ada").chmod(mode)
    for kind in ("run", "tbp"):
        done = run(binary, *ALONE, "--rules=srs", "--out=out", f"Ada={kind}:{command} {{url}}")
        assert (done.returncode, done.stdout, os.listdir()) == (2, "", ["ada"])
        assert "Ada" in done.stderr
        assert cause in done.stderr

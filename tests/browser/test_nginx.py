"""The nginx recipe of the manual, run as printed but for its ports and paths."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
TEMP_PATHS = "".join(
    f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
)
CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def proxied(server, tmp_path):
    """The address, without a final slash, at which nginx serves the game."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not nginx or not shutil.which("openssl"):
        pytest.skip("no nginx or no openssl: run `apt-get install nginx openssl`")
    subprocess.run(CERTIFY.split(), cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    recipe = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}")
    recipe = recipe.replace(":10340", f":{server.port}").replace("/etc/ssl/tetris", str(tmp_path))
    recipe = recipe.replace("/var/log/nginx", str(tmp_path))
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; error_log error.log; events {}"
        f"http {{ access_log access.log; {TEMP_PATHS} {recipe} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        while process.poll() is None and not is_listening(port):
            time.sleep(0.02)
        yield f"https://127.0.0.1:{port}/tetris"
        process.terminate()


def test_the_game_plays_behind_tls_under_a_sub_path(visit, proxied):
    player = visit("about:blank", ignore_https_errors=True)
    requests = player.note_requests()
    player.page.goto(f"{proxied}?tiles=O&gravity=off")
    player.expect_playing()
    player.press("ArrowLeft Space")
    player.expect_equal(lambda: player.board()[19], "...OO.....")
    assert player.sockets[0].url.startswith(f"{proxied.replace('https', 'wss')}/ws?")

    player.page.goto(f"{proxied}/?tiles=Q")
    assert "bad tiles" in player.expect_card("This game cannot start").inner_text()
    player.click("Menu")
    player.expect_card("Tetris")

    player.page.goto(f"{proxied}/practice?tiles=O")
    player.expect_playing()
    player.click("Hint")
    player.expect_equal(lambda: player.page.inner_text("#status").startswith("Hint: "), True)
    assert [url for url in requests if not url.startswith(proxied)] == []


def status(url):
    request = urllib.request.Request(url, headers={"Referer": "https://test/tetris/?party=SECRET"})
    try:
        return urllib.request.urlopen(request, context=ssl._create_unverified_context()).status
    except urllib.error.HTTPError as error:
        return error.code


def test_no_log_holds_a_token_or_a_party_code_and_metrics_stay_local(server, proxied, tmp_path):
    paths = ["?party=SECRET", "/ws?rejoin=SECRET", "/api/parties/SECRET/lobby?secret=SECRET"]
    assert status(f"{proxied}/healthz") == 200
    assert [status(proxied + path) for path in ["/metrics", "//%6detrics/"]] == [404, 404]
    assert 502 not in [status(proxied + path) for path in paths]
    server.process.kill()
    server.process.wait()
    assert [status(proxied + path) for path in paths] == [502] * 3
    # nginx logs a request after it has answered, and before it takes the next.
    status(f"{proxied}/healthz")
    logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert "GET /tetris/api/parties/CODE 502" in logs
    assert "SECRET" not in logs

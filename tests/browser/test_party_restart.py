"""A party's pages find their way back to it after its server has been killed."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from .party import create, expect_words, get_ready, member


def test_a_series_goes_on_after_a_kill_in_a_round(visit, serve, tmp_path):
    database = tmp_path / "tetris.db"
    server = serve("--database", database)
    party = create(server, wins=2)
    address = f"?party={party['code']}"
    projector = visit(f"{server.url}/watch{address}#host={party['host']}")
    ada, bob = (visit(f"{server.url}/{address}&name={name}") for name in ["Ada", "Bob"])

    def begin_round():
        for player in [ada, bob]:
            get_ready(player)
        for player in [ada, bob]:
            player.expect_playing()

    def let_ada_win():
        begin_round()
        bob.top_out()
        for player in [ada, bob]:
            player.click("Lobby")

    def saved():
        with closing(sqlite3.connect(database)) as connection:
            return connection.execute("SELECT state FROM parties").fetchone()[0]

    let_ada_win()
    begin_round()
    ada.expect_equal(lambda: '"number":2' in saved(), True)
    server.process.kill()
    server.process.wait()
    serve("--database", database, "--port", server.port)
    for page in [projector, ada, bob]:
        expect_words(page, "title", "Round 2 was interrupted, and does not count")
        expect(member(page, "Ada")).to_contain_text("1 win")
    expect(projector.page.locator("#party-hosting")).to_be_visible()

    let_ada_win()
    expect_words(projector, "series", "Ada won the series in round 3")
    with projector.page.expect_download() as download:
        projector.page.get_by_role("link", name="Download CSV").click()
    assert download.value.path().read_text(encoding="utf-8").count("Ada") >= 2

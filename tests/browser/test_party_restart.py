"""A party's pages find their way back to it after its server has been killed."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from .party import create, expect_words, get_ready, member


def test_pages_come_back_from_a_round_whose_server_was_killed(visit, serve, tmp_path):
    database = tmp_path / "tetris.db"
    server = serve("--database", database)
    party = create(server, wins=2)
    address = f"?party={party['code']}"
    projector = visit(f"{server.url}/watch{address}#host={party['host']}")
    ada = visit(f"{server.url}/{address}&name=Ada")
    projector.page.get_by_text("Settings and bots").click()
    projector.click("Easy")
    get_ready(ada)
    ada.expect_playing()

    def saved():
        with closing(sqlite3.connect(database)) as connection:
            return connection.execute("SELECT state FROM parties").fetchone()[0]

    ada.expect_equal(lambda: '"number":1' in saved(), True)
    server.process.kill()
    server.process.wait()
    serve("--database", database, "--port", server.port)
    for page in [projector, ada]:
        expect_words(page, "title", "Round 1 was interrupted, and does not count")
        expect(member(page, "")).to_have_count(2)
    expect(projector.page.locator("#party-hosting")).to_be_visible()
    get_ready(ada)
    expect_words(projector, "status", "Round 2 is starting…")

"""A match in which one player's link drops, or its page is reloaded.

tests/client has the cases that only need a clock.
"""

from playwright.sync_api import expect

from .test_cluster import cluster  # noqa: F401
from .wire import Heard, blocks_of, corrections, shows

pytest_plugins = ["browser.network"]


class Match:
    """Neither player tops out by doing nothing."""

    def __init__(self, visit, player_url, rival_url):
        self.player = visit(f"{player_url}/?room=r&rules=srs")
        self.rival = visit(f"{rival_url}/?room=r&rules=srs")
        self.rival_told = Heard(self.rival)
        self.player.expect_playing()
        self.rival.expect_playing()

    def expect_one_board(self, pieces):
        def agree():
            board = self.rival_told.other("board")[-1]
            return len(blocks_of(board)) == 4 * pieces and shows(self.player, board)

        self.player.expect_equal(agree, True)
        expect(self.rival.page.locator("#rival-notice")).to_be_empty()


def test_a_match_goes_on_after_a_reload_and_leave_ends_it_at_once(visit, server):
    match = Match(visit, server.url, server.url)
    match.player.press("Space")
    match.expect_one_board(pieces=1)
    match.player.page.reload()
    match.player.expect_playing()
    match.player.press("Space")
    match.expect_one_board(pieces=2)
    match.player.press("Escape Escape")
    match.rival.expect_card("Your opponent left")


def test_a_match_loses_nothing_when_it_comes_back_on_another_server(visit, cluster, relay_to):  # noqa: F811
    first, second = (int(url.rpartition(":")[2]) for url in cluster)
    relay = relay_to(first)
    match = Match(visit, relay.url, cluster[0])
    relay.target = second
    relay.cut()
    match.player.press("ArrowLeft Space ArrowRight Space")
    expect(match.player.page.locator("#notice")).to_have_text("Reconnecting…")
    expect(match.rival.page.locator("#rival-notice")).to_have_text("Reconnecting…")
    relay.resume()
    match.expect_one_board(pieces=2)
    assert corrections(match.player) == 0

"""A match in which one player's connection drops."""

import pytest
from playwright.sync_api import expect

from .test_cluster import cluster  # noqa: F401
from .wire import Heard, blocks_of, corrections, shows

pytest_plugins = ["browser.network"]

# The limit between the two is 5 s, and a busy machine needs room on both sides.
SHORT_CUT_MS = 2000
LONG_CUT_MS = 7000


class Match:
    """`player` is behind the relay, and `rival` is not. Neither tops out by doing nothing."""

    def __init__(self, visit, relay, url):
        self.relay = relay
        self.player = visit(f"{relay.url}/?room=r&rules=srs")
        self.rival = visit(f"{url}/?room=r&rules=srs")
        self.told, self.rival_told = Heard(self.player), Heard(self.rival)
        self.player.expect_playing()
        self.rival.expect_playing()

    def drop_twice_in_a_cut(self, length_ms):
        self.relay.cut()
        self.player.press("ArrowLeft Space ArrowRight Space")
        self.player.page.wait_for_timeout(length_ms)

    def come_back(self):
        self.relay.resume()
        expect(self.player.page.locator("#notice")).to_be_empty()
        expect(self.rival.page.locator("#rival-notice")).to_be_empty()

    def expect_one_board(self):
        def agree():
            boards = self.rival_told.other("board")
            return bool(boards) and shows(self.player, boards[-1])

        self.player.expect_equal(agree, True)

    def survive_a_short_cut(self):
        self.drop_twice_in_a_cut(SHORT_CUT_MS)
        self.come_back()
        self.player.expect_equal(lambda: self.told.own("ack")[-1:], [4])
        self.expect_one_board()
        assert len(blocks_of(self.rival_told.other("board")[-1])) >= 8
        assert corrections(self.player) == 0


def test_a_match_through_a_short_cut_a_long_one_and_one_that_does_not_end(visit, server, relay):
    match = Match(visit, relay, server.url)
    match.survive_a_short_cut()

    match.drop_twice_in_a_cut(LONG_CUT_MS)
    expect(match.player.page.locator("#notice")).to_have_text("Reconnecting…")
    expect(match.rival.page.locator("#rival-notice")).to_have_text("Reconnecting…")
    match.come_back()
    match.expect_one_board()
    assert corrections(match.player) > 0

    relay.cut()
    match.player.page.wait_for_timeout(10_000)
    match.rival.expect_playing()
    match.rival.expect_card("Your opponent dropped out")
    match.player.expect_card("The result is not known yet")
    relay.resume()
    match.player.expect_card("You were away too long")


@pytest.mark.parametrize("is_killed", [False, True], ids=["is won", "is lost with its server"])
def test_a_player_who_was_cut_off_is_told_what_the_server_has(
    visit, serve, server, relay, is_killed
):
    match = Match(visit, relay, server.url)
    page = match.player.page
    relay.cut()
    expect(page.locator("#notice")).to_have_text("Reconnecting…")
    if is_killed:
        server.process.kill()
        relay.target = serve().port
        relay.resume()
        match.player.expect_card("The server has lost this match")
        return

    match.rival.top_out()
    result = f"{server.url}/api/games/{match.rival_told.other('id')[0]}/result"
    match.player.expect_equal(lambda: page.request.get(result).ok, True)
    relay.resume()
    card = match.player.expect_card("You win")
    tenths = page.request.get(result).json()["ms"] // 100
    expect(card.locator("#result-details")).to_contain_text(f"Time0:{tenths / 10:04.1f}")


def test_a_match_loses_nothing_when_it_comes_back_on_another_server(visit, cluster, relay_to):  # noqa: F811
    first, second = (int(url.rpartition(":")[2]) for url in cluster)
    match = Match(visit, relay_to(first), cluster[0])
    match.relay.target = second
    match.survive_a_short_cut()


@pytest.mark.parametrize(
    "leave",
    [lambda player: player.press("Escape Escape"), lambda player: player.page.close()],
    ids=["Leave", "closing the page"],
)
def test_leaving_ends_a_match_with_no_wait_for_a_return(visit, server, relay_to, leave):
    match = Match(visit, relay_to(server.port, 150), server.url)
    leave(match.player)
    match.rival.expect_card("Your opponent left")
    assert True not in match.rival_told.other("reconnecting")

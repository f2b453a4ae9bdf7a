"""A solo game, or a wait for an opponent, whose connection drops."""

import pytest
from playwright.sync_api import expect

from .wire import Heard, corrections, expect_confirmed

pytest_plugins = ["browser.network"]

OUTAGE_MS = 500


@pytest.mark.parametrize("is_reset", [False, True], ids=["resumes", "is reset"])
def test_a_solo_game_goes_on_through_a_stall_and_loses_nothing(visit, relay, is_reset):
    player = visit(f"{relay.url}/?rules=srs&seed=7")
    player.expect_playing()
    heard = Heard(player)
    notice = player.page.locator("#notice")

    relay.stall()
    player.press("ArrowLeft ArrowLeft Space")
    expect(notice).to_have_text("Reconnecting… You can play on.")
    player.click("Pause")
    player.expect_card("Paused")
    player.press("Enter ArrowRight ArrowRight x Space c Space")
    if is_reset:
        relay.cut()
    player.page.wait_for_timeout(OUTAGE_MS)
    relay.resume()

    expect(notice).to_be_empty()
    assert corrections(player) == 0
    player.top_out()
    assert expect_confirmed(player, heard)["score"] > 0


def test_a_lobby_comes_back_from_a_cut_and_can_be_left_in_a_stall(visit, relay):
    player = visit(f"{relay.url}/?room=quiet")
    player.expect_card("Waiting for your friend")
    notice = player.page.locator("#notice")
    relay.cut()
    expect(notice).to_have_text("Reconnecting…")
    relay.resume()
    expect(notice).to_be_empty()

    relay.stall()
    expect(notice).to_have_text("Reconnecting…")
    player.click("Menu")
    expect(player.page.locator("#start")).to_be_visible()
    expect(notice).to_be_empty()


def test_a_solo_game_outlives_its_server_and_sets_an_unverified_best(visit, serve, server, relay):
    player = visit(f"{relay.url}/?rules=srs")
    player.expect_playing()
    notice = player.page.locator("#notice")
    player.press("Space")

    relay.cut()
    server.process.kill()
    expect(notice).to_contain_text("Reconnecting…")
    relay.target = serve().port
    relay.resume()
    expect(notice).to_have_text("The server has lost this game. You can play on.")

    player.top_out()
    card = player.expect_card("Game over")
    expect(card).to_contain_text("A new best!")
    expect(card).to_contain_text("The server has not verified this result.")
    score = player.page.locator("#score").text_content()
    player.page.goto(relay.url)
    expect(player.page.locator("#marathon-best")).to_contain_text(score)

"""A solo game, or a wait for an opponent, whose connection drops."""

import pytest
from playwright.sync_api import expect

from .wire import Heard, corrections, expect_confirmed

pytest_plugins = ["browser.network"]

OUTAGE_MS = 500


def recorded(player, server):
    games = player.page.request.get(f"{server.url}/api/games").json()["games"]
    return [(game["event"], game["score"]) for game in games]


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


@pytest.mark.parametrize("event", ["gameover", "left"])
def test_a_game_that_ends_while_the_link_is_down_is_delivered_later(visit, server, relay, event):
    player = visit(f"{relay.url}/?rules=srs&gravity=off&name=ada")
    player.expect_playing()
    relay.cut()
    player.press("Space")
    if event == "gameover":
        player.top_out()
        expect(player.page.locator("#unverified")).to_contain_text("does not have this result yet")
    score = int(player.page.locator("#score").text_content())
    player.press("Enter" if event == "gameover" else "r r")
    player.expect_card("Cannot reach the server")

    relay.resume()
    player.expect_equal(lambda: recorded(player, server), [(event, score)])
    player.expect_card("Cannot reach the server")
    # The server then takes the wait for a pause, and not for slow play.
    assert ("pause" in player.sent) == (event == "left")


def test_after_a_shutdown_the_card_says_what_the_server_kept(visit, serve, relay_to, tmp_path):
    flags = ["--database", tmp_path / "games.db"]
    server = serve(*flags)
    relay = relay_to(server.port)
    player = visit(f"{relay.url}/?rules=srs&name=ada")
    player.expect_playing()
    heard = Heard(player)
    player.press("Space")
    player.expect_equal(lambda: heard.own("ack")[-1:], [1])
    server.process.terminate()
    server.process.wait()
    expect(player.page.locator("#notice")).to_have_text(
        "The server has shut down. You can play on."
    )
    player.top_out()
    words = player.page.locator("#unverified")
    expect(words).to_contain_text("has only the part before that")

    server = serve(*flags)
    relay.target = server.port
    [(event, score)] = recorded(player, server)
    assert event == "aborted"
    assert 0 < score < int(player.page.locator("#score").text_content())
    expect(words).to_contain_text(f"kept only part of this game: a score of {score}, after 0:")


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
    expect(card).to_contain_text("The server has no record of this game.")
    score = player.page.locator("#score").text_content()
    player.page.goto(relay.url)
    expect(player.page.locator("#marathon-best")).to_contain_text(score)

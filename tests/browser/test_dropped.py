"""A solo game whose link drops, whose page is reloaded, or whose server restarts.

tests/client has the cases that only need a clock.
"""

from playwright.sync_api import expect

from .wire import Heard, corrections, expect_confirmed

pytest_plugins = ["browser.network"]


def recorded(player, server):
    games = player.page.request.get(f"{server.url}/api/games").json()["games"]
    return [(game["event"], game["score"]) for game in games]


def test_a_game_that_ends_while_the_link_is_down_is_delivered_later(visit, server, relay):
    player = visit(f"{relay.url}/?rules=srs&name=ada")
    player.expect_playing()
    heard = Heard(player)
    relay.cut()
    expect(player.page.locator("#notice")).to_have_text("Reconnecting… You can play on.")
    player.top_out()
    expect(player.page.locator("#unverified")).to_contain_text("does not have this result yet")
    relay.resume()
    score = expect_confirmed(player, heard)["score"]
    player.expect_equal(lambda: recorded(player, server), [("gameover", score)])


def test_a_reload_offers_the_game_paused_and_only_a_sprint_loses_its_rank(visit, server):
    player = visit(f"{server.url}/?name=ada")
    for game, costs in [("Sprint", True), ("Marathon", False)]:
        player.click(game)
        player.expect_playing()
        player.press("Space")
        score = player.page.locator("#score")
        expect(score).not_to_have_text("0")
        before = score.text_content()
        player.page.reload()
        card = player.expect_card("Paused")
        expect(card.get_by_text("you can go on with it")).to_be_visible()
        expect(card.get_by_text("not ranked")).to_be_visible(visible=costs)
        expect(score).to_have_text(before)
        if costs:
            player.click("Menu")
    heard = Heard(player)
    player.click("Resume")
    player.top_out()
    expect_confirmed(player, heard)
    expect(player.page.locator("#rank")).to_contain_text("ada is #1")


def test_a_game_goes_on_through_a_restart_with_the_keys_played_meanwhile(visit, serve, tmp_path):
    flags = ["--database", tmp_path / "games.db"]
    server = serve(*flags)
    player = visit(f"{server.url}/?rules=srs&name=ada")
    player.expect_playing()
    heard = Heard(player)
    notice = player.page.locator("#notice")
    player.press("Space")
    player.expect_equal(lambda: heard.own("ack")[-1:], [1])
    server.process.terminate()
    server.process.wait()
    expect(notice).to_have_text("The server has shut down. You can play on.")
    player.press("ArrowLeft Space")

    server = serve("--port", server.port, *flags)
    expect(notice).to_be_empty()
    assert corrections(player) == 0
    player.top_out()
    score = expect_confirmed(player, heard)["score"]
    expect(player.page.locator("#rank")).to_contain_text("ada is #1")
    assert recorded(player, server) == [("gameover", score)]


def test_a_game_that_the_server_has_ended_plays_on_and_sets_a_best(visit, serve, relay_to):
    server = serve("--max-connections", "1")
    relay = relay_to(server.port)
    player = visit(f"{relay.url}/?rules=srs")
    player.expect_playing()
    heard = Heard(player)
    player.press("Space")
    player.expect_equal(lambda: heard.own("ack")[-1:], [1])
    relay.cut()
    player.expect_equal(lambda: player.page.request.get(f"{server.url}/ws").status, 426)
    visit(f"{server.url}/?tiles=O").expect_playing()
    relay.resume()
    expect(player.page.locator("#notice")).to_have_text(
        "The server has lost this game. You can play on."
    )
    player.top_out()
    card = player.expect_card("Game over")
    expect(card).to_contain_text("A new best!")
    [(_, score)] = recorded(player, server)
    expect(card).to_contain_text(f"kept only part of this game: a score of {score}, after 0:")

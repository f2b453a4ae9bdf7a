"""Moving between cards: Enter, double clicks, Back, Leave, and the best that a left game keeps."""

import pytest
from playwright.sync_api import expect


def test_enter_does_what_the_card_shows_after_the_settings(visit, server):
    player = visit(server.url)
    for close in [lambda: player.press("Escape"), lambda: player.click("Done")]:
        player.click("Settings")
        close()
        player.press("Enter")
        player.expect_playing()
        player.press("p")


def test_after_the_versus_rules_enter_starts_the_match_that_it_marks(visit, server):
    player = visit(server.url)
    player.page.get_by_label("Modern (SRS)").check()
    expect(player.page.get_by_role("button", name="Enter")).to_have_text("Normal Enter")
    player.press("Enter")
    player.expect_card("Get ready")
    expect(player.page.locator("#rival-name")).to_have_text("Bot (normal)")


def test_a_double_click_is_one_action(play):
    player = play("tiles=O")
    player.press("p")
    player.page.get_by_role("button", name="Menu").dblclick()
    expect(player.page.locator("#start")).to_be_focused()
    assert len(player.sockets) == 1


def test_back_pauses_then_gives_the_menu_then_leaves(visit, server):
    player = visit(f"{server.url}/healthz")
    player.page.goto(f"{server.url}/?tiles=O")
    player.expect_playing()
    # Chrome's own Back would skip a page that adds an entry now.
    player.page.evaluate("history.pushState = undefined")
    for heading, entry in [("Paused", "second"), ("Tetris", "first")]:
        player.page.evaluate("history.back()")
        player.expect_card(heading)
        player.expect_equal(lambda: player.page.evaluate("history.state"), entry)
    assert player.page.url == f"{server.url}/"
    # The page must answer this call before it goes.
    player.page.evaluate("setTimeout(() => history.back(), 100)")
    expect(player.page).to_have_url(f"{server.url}/healthz")


@pytest.mark.parametrize("query", ["bot=easy", "extras=off"])
def test_a_game_that_cannot_pause_asks_before_it_is_left(visit, server, query):
    player = visit(f"{server.url}/?{query}")
    player.expect_playing()
    player.stop_clock()
    question = player.page.locator("#leave-question")
    player.click("Leave")
    expect(question).to_be_visible()
    player.page.clock.run_for(4000)
    expect(question).to_be_hidden()

    player.page.evaluate("history.back()")
    expect(question).to_be_visible()
    player.expect_playing()
    player.click("Leave")
    player.expect_card("Tetris")


@pytest.mark.parametrize("ending", ["menu", "restart", "lost server", "closed page"])
def test_a_record_is_kept_however_the_game_stops(visit, server, ending):
    player = visit(f"{server.url}/?rules=srs")
    player.expect_playing()
    player.press("Space")
    score = player.page.locator("#score")
    expect(score).not_to_have_text("0")
    record = int(score.inner_text())

    if ending == "menu":
        player.press("p")
        player.click("Menu")
        expect(player.page.locator("#marathon")).to_contain_text(f"Best {record}")
    elif ending == "restart":
        player.press("r r")
    elif ending == "lost server":
        server.process.kill()
    else:
        player.page.goto(f"{server.url}/healthz")
    saved = "JSON.parse(localStorage.tetris).bests"
    player.expect_equal(lambda: player.page.evaluate(saved), {"marathon": record})

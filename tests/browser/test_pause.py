"""Pausing by key, by button and by leaving the tab."""

from playwright.sync_api import expect

from .player import HIDE_TAB, SHOW_TAB


def test_p_pauses_and_resumes_and_moves_between_are_dropped(play):
    player = play("tiles=O")
    player.hold("p", repeats=1)
    player.page.keyboard.up("p")
    player.expect_card("Paused")
    player.press("Space ArrowLeft p")
    player.expect_playing()
    player.press("ArrowRight")
    player.expect_sent("pause resume right")


def test_the_card_says_what_a_pause_costs_a_sprint(visit, server):
    player = visit(server.url)
    for game, keys, costs in [("Sprint", "h Escape", True), ("Marathon", "p", False)]:
        player.click(game)
        player.expect_playing()
        player.press(keys)
        expect(player.expect_card("Paused").get_by_text("not ranked")).to_be_visible(visible=costs)
        player.click("Menu")


def test_two_presses_within_one_round_trip_cancel(play):
    player = play("tiles=O")
    player.page.evaluate("""() => {
      for (const code of ["KeyP", "KeyP", "KeyA"]) {
        dispatchEvent(new KeyboardEvent("keydown", { code }));
      }
    }""")
    player.expect_sent("pause resume left")
    player.expect_playing()


def test_the_buttons_pause_and_resume_and_leave_space_to_the_game(play):
    player = play("tiles=O")
    player.click("Pause")
    player.click("Resume")
    player.expect_playing()
    player.press("Space Tab Tab Space ArrowLeft")
    player.expect_sent("pause resume drop drop left")


def test_hiding_the_tab_pauses_until_the_player_resumes(play):
    player = play("tiles=O")
    player.page.evaluate(HIDE_TAB)
    player.expect_card("Paused")
    for script in [SHOW_TAB, HIDE_TAB, SHOW_TAB]:
        player.page.evaluate(script)
    player.press("ArrowLeft Enter ArrowRight")
    player.expect_sent("pause resume right")
    player.expect_playing()


def test_a_game_opened_in_a_background_tab_waits(visit, server):
    player = visit(f"{server.url}/?tiles=O", before=HIDE_TAB)
    player.expect_card("Paused")
    player.expect_sent("pause")


def test_without_the_extras_the_game_plays_and_offers_no_score_or_pause(play):
    player = play("tiles=I&extras=off")
    for offer in ["#score", "#rows", "#pause", ".help dt[data-action=pause]"]:
        expect(player.page.locator(offer)).to_be_hidden()
    player.press("p " + "Space " * 5)
    expect(player.expect_card("Game over").get_by_text("Score")).to_be_hidden()
    player.expect_sent("drop " * 5)

"""The figures under the board, and the finesse drill."""

from playwright.sync_api import expect

from .conftest import NO_REPEATS


def test_a_fault_shows_in_the_chosen_figures_and_can_restart_the_game(play):
    player = play("rules=srs&tiles=O", settings={**NO_REPEATS, "figures": ["kpp", "faults"]})
    page = player.page
    figures = page.locator("#own-figures td")
    player.press("a d Space")
    expect(figures).to_have_text(["3.00", "2"])

    player.press("p")
    page.locator("#paused .open-settings").click()
    page.get_by_label("Keys a piece").uncheck()
    page.get_by_label("Restart on a fault").check()
    player.click("Done")
    player.click("Resume")
    player.press("Space")
    expect(figures).to_have_text(["2"])
    player.press("a d Space")
    expect(figures).to_have_text(["0"])
    player.expect_equal(lambda: len(player.sockets), 2)

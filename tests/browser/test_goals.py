"""Cheese, ultra and survival, from the start screen or an address to the scores."""

from playwright.sync_api import expect

from .test_layout import OUTSIDE_THE_WINDOW

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
# A vertical I enters in column 5.
I_COLUMN = 5

GREY_CELLS = """(canvas) => {
  const size = canvas.width / 10;
  const context = canvas.getContext("2d");
  const green = (x) => context.getImageData((x + 0.5) * size, 19.5 * size, 1, 1).data[1];
  return Array.from({ length: 10 }, (_, x) => green(x) > 80);
}"""


def test_survival_is_chosen_by_touch_and_ranked_by_the_time_on_its_card(visit, server):
    player = visit(f"{server.url}/?name=Ada", **SMALL_PHONE)
    page = player.page
    page.locator("#open-modes").tap()
    expect(page.locator("#mode-list span")).to_have_text(
        ["Cheese 18", "Cheese 100", "Ultra", "Survival"]
    )
    assert page.evaluate(OUTSIDE_THE_WINDOW) == []
    page.locator("#survival").tap()
    player.expect_playing()
    player.expect_equal(lambda: sum(page.locator("#board").evaluate(GREY_CELLS)), 9)
    player.top_out()
    expect(player.expect_card("Survival ended")).to_contain_text("A new best!")
    expect(page.locator("#rank")).to_have_text("Ada is #1 on the Survival board.")
    time, best = page.locator("#result dd").all_inner_texts()
    assert time == best

    page.goto(f"{server.url}/{page.locator('#scores-link').get_attribute('href')}")
    expect(page.locator("#board-rows .figure")).to_have_text(time)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_cheese_counts_down_the_rows_to_dig(play):
    player = play("cheese=1&tiles=I")
    page = player.page
    expect(page.locator("#rows-label, #rows")).to_have_text(["To dig", "1"])
    steps = page.locator("#board").evaluate(GREY_CELLS).index(False) - I_COLUMN
    player.press("x " + ("d " if steps > 0 else "a ") * abs(steps) + "Space")
    player.expect_card("Cheese cleared")
    expect(page.locator("#rows")).to_have_text("0")


def test_ultra_ends_when_its_clock_has_run_down(visit, server):
    player = visit(f"{server.url}/?seconds=1")
    player.expect_card("Time is up")
    expect(player.page.locator("#time-label, #time")).to_have_text(["Left", "0:00.0"])


def test_two_goals_get_the_servers_reason(visit, server):
    card = visit(f"{server.url}/?cheese=18&rise=500").expect_card("This game cannot start")
    expect(card.locator(".reason")).to_contain_text("cheese")
    expect(card.locator(".reason")).to_contain_text("rise")

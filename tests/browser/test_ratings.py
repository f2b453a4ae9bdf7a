"""A rating from the countdown to the end card, the profile and the ladder."""

import json
from urllib.request import urlopen

from playwright.sync_api import expect

from .test_scores import record

NARROW = {"viewport": {"width": 320, "height": 640}}


def test_a_match_against_the_bot_shows_on_the_card_the_profile_and_the_ladder(visit, server):
    for drops in [1, 3]:
        record(server, ["<b>Ada"], drops=drops)
    with urlopen(f"{server.url}/api/players", b'{"name":"<b>Ada"}') as claimed:
        key = json.load(claimed)["key"]
    player = visit(f"{server.url}/?bot=easy#key={key}", **NARROW)
    page = player.page
    expect(page.locator("#rival-rating")).to_have_text("Bot (easy) is rated 1000")
    player.expect_playing()
    player.top_out()
    expect(page.locator("#rating-change")).to_have_text("Your rating is 1219 \N{MINUS SIGN}281")

    page.get_by_role("link", name="Profile").click()
    expect(page.locator("#name")).to_have_text("<b>AdaYou")
    expect(page.locator("#totals")).to_contain_text("Games3Matches1Wins0")
    expect(page.get_by_role("img", name="From 1500 to 1219")).to_be_visible()
    expect(page.locator("#bests")).to_contain_text("The last 2 games")
    expect(page.locator("#bests").get_by_role("link", name="Replay")).to_be_visible()
    expect(page.locator("#opponents tr")).to_have_text(["Bot (easy)01"])
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    page.get_by_role("link", name="Ladder").click()
    expect(page.locator("#ladder-rows .own")).to_contain_text("1<b>AdaYou1219?")
    page.get_by_label("Scripts").check()
    expect(page.locator("#ladder-status")).to_contain_text("No script is on this ladder yet")
    page.goto(f"{server.url}/player?name=Nobody")
    expect(page.locator("#status")).to_contain_text("Nobody owns the name “Nobody”")

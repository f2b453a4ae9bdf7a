"""The practice page. Its logic is tested in Node."""

import re

from playwright.sync_api import expect

from .player import PHONE

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def middle_of(page, x, y):
    box = page.locator("#board").bounding_box()
    cell = box["width"] / 10
    return box["x"] + (x + 0.5) * cell, box["y"] + (y + 0.5) * cell


def expect_address(page, query):
    expect(page).to_have_url(re.compile(rf"/practice\?{re.escape(query)}$"))


def test_playing_editing_and_fumen_ask_nothing_of_the_server(visit, server):
    player = visit(f"{server.url}/practice?tiles=OI")
    page = player.page
    player.expect_playing()
    requests = player.note_requests()
    player.click("Keys")
    player.click("Undo in practice, key 1")
    player.press("q Escape Space Space q")
    expect_address(page, "board=....OO..../....OO....&tiles=IO")

    player.click("Grey")
    page.mouse.move(*middle_of(page, 0, 19))
    page.mouse.down()
    page.mouse.move(*middle_of(page, 3, 19))
    page.mouse.up()
    page.get_by_label("Queue").fill("t z")
    player.press("Enter")
    expect_address(page, "board=....OO..../XXXXOO....&tiles=TZ")
    player.press("q Control+z")
    expect_address(page, "board=....OO..../....OO....&tiles=IO")

    player.click("Moves as fumen")
    fumen = page.locator("#copied").input_value()
    page.evaluate(PASTE, fumen[:-1])
    expect(page.locator("#status")).to_have_text("Cannot open this fumen: page 2 is cut short.")
    page.evaluate(PASTE, fumen)
    expect_address(page, "tiles=OI")
    player.expect_board(bottom=["....OO...."] * 2)
    player.press("PageDown")
    expect(page.locator("#page-number")).to_have_text("Page 2 of 2")
    assert [url for url in requests if not url.endswith(".svg")] == []
    assert player.sockets == []


def test_a_finger_paints_with_a_brush_and_plays_without_one(visit, server):
    player = visit(f"{server.url}/practice?tiles=O", **PHONE)
    page = player.page
    player.expect_playing()
    page.locator("#edit").tap()
    page.get_by_role("button", name="T", exact=True).tap()
    page.touchscreen.tap(*middle_of(page, 0, 19))
    page.get_by_label("Hole").select_option("10")
    page.locator("#add-rows").tap()
    expect(page.locator("#incoming meter")).to_have_attribute("value", "1")
    page.locator("#edit").tap()
    page.get_by_role("button", name="Hard drop").tap()
    expect_address(page, "board=....OO..../T...OO..../XXXXXXXXX.&tiles=O")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

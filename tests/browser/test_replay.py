"""The replay page."""

import json
import re

import pytest
from playwright.sync_api import expect

from .player import PHONE

ADA, BOB, CY = "a" * 16, "b" * 16, "c" * 16
SCRIPT = {
    "id": ADA,
    "name": "<b>ada</b>",
    "setup": "tiles=OI&gravity=off",
    "inputs": [[0, key] for key in ["left", "hold", "drop", "right", "drop"]],
    "ignored": {"count": 3, "words": ["rotate", "<b>"]},
}
RIVAL = {
    "id": BOB,
    "name": "bob",
    "setup": "rules=srs&tiles=T",
    "inputs": [[100, [0o1111011111] * 2], [600, "drop"]],
    "result": {"event": "win", "ms": 700},
}
DROP_FILE = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.json"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def file_of(*games, version=1):
    return json.dumps({"version": version, "games": games}, indent=1)


@pytest.fixture
def replay(visit, server):
    """`replay(id, answer, …)` opens the page, whose requests for the game get those answers."""

    def start(game, *answers, **options):
        player, answers = visit(f"{server.url}/healthz", **options), list(answers)
        player.page.route("**/api/games/*", lambda route: route.fulfill(**answers.pop(0)))
        player.page.goto(f"{server.url}/replay?game={game}&view=inputs")
        return player

    return start


def test_keys_of_one_millisecond_step_one_at_a_time_by_keyboard(replay):
    player = replay(ADA, *[{"body": file_of(SCRIPT)}] * 2)
    page, effect = player.page, player.page.locator("#effect")
    expect(page.locator("#name")).to_have_text("<b>ada</b>")
    expect(page.locator("#unknown-words")).to_have_text(
        "3 words were no keys, and were ignored: “rotate”, “<b>”."
    )
    page.get_by_label("Speed").press("ArrowRight")
    expect(page.get_by_label("Speed")).to_have_value("1")
    expect(page.locator("mark")).to_have_text('{"t":0,"live":[1,0,3,1,18]}')
    expect(page.locator("#debug")).to_contain_text("X 3")
    player.press("Shift+ArrowRight i")
    expect(page.locator("#count")).to_have_text("Input 3 of 5")
    player.expect_equal(lambda: player.board()[-1], "...OO.....")
    player.press("n")
    expect(effect).to_have_text("hold was ignored: hold needs rules=srs")
    expect(page.locator("mark")).to_have_count(0)
    page.locator("#inputs").get_by_role("button", name="right").click()
    expect(effect).to_have_text("right")
    player.press("Home Space")
    expect(page.locator("#count")).to_have_text("Input 5 of 5")
    expect(page.locator("#play")).to_have_text("Play")

    player.press("Shift+ArrowLeft")
    page.get_by_role("link", name="Play from here").press("Enter")
    player.expect_playing()
    assert "/practice?rules=classic&board=...OO...../...OO.....&tiles=IOIO" in page.url
    player.expect_equal(lambda: player.board()[-1], "...OO.....")
    page.go_back()
    expect(page.locator("#count")).to_have_text("Input 3 of 5")


def test_a_match_on_a_phone_shows_the_linked_game_beside_any_other(replay):
    wrong = {"id": CY, "setup": "tiles=I", "inputs": [[300, "drop"]], "result": {"score": 5}}
    player = replay(BOB.upper(), {"body": file_of(SCRIPT, RIVAL, wrong)}, **PHONE)
    page = player.page
    expect(page.locator("#chosen :checked")).to_have_text("bob")
    expect(page.locator("#rival :checked")).to_have_text("<b>ada</b>")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.get_by_label("Position").fill("400")
    expect(page.locator("#incoming meter")).to_have_attribute("value", "2")
    player.expect_equal(lambda: player.has_fixed_cells("#rival-board"), True)

    page.get_by_label("Game to show").select_option("<b>ada</b>")
    expect(page.locator("#rival :checked")).to_have_text("bob")
    expect(page).to_have_url(re.compile(ADA))
    page.get_by_label("Game to show").select_option("bob")
    page.get_by_role("button", name="Play").tap()
    expect(page.locator("#state")).to_have_text("Won")
    expect(page.locator("#mismatch")).to_be_empty()
    page.get_by_label("Game to show").select_option(f"Game {CY}")
    expect(page.locator("#mismatch")).to_contain_text("has score 5, but its inputs give 0")


def test_the_end_of_a_duel_shows_the_winner_whose_game_lasted_a_little_longer(replay):
    player = replay(ADA, {"body": file_of(SCRIPT, RIVAL)})
    expect(player.page.locator("#rival :checked")).to_have_text("bob")
    expect(player.page.locator("#rival-state")).to_be_empty()
    player.press("End")
    expect(player.page.locator("#rival-state")).to_have_text("Won")


def test_files_are_opened_dropped_refused_and_downloaded(replay):
    page = replay("").page
    saved = file_of(SCRIPT).replace("\n", "\r\n").encode("utf-16")
    with page.expect_file_chooser() as chooser:
        page.locator("#invitation").get_by_role("button", name="Open a file").click()
    chooser.value.set_files({"name": "mine.json", "mimeType": "text/plain", "buffer": saved})
    expect(page.locator("#count")).to_have_text("Input 0 of 5")

    page.evaluate(DROP_FILE, file_of(version=2))
    expect(page.locator("#status")).to_contain_text("Cannot play dropped.json: it is of version 2")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "mine.json"
    assert download.value.path().read_bytes() == saved

    page.evaluate(DROP_FILE, file_of(RIVAL))
    expect(page.locator("#name")).to_have_text("bob")
    expect(page.locator("#status")).to_be_empty()

    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator("footer")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Play from here")).to_have_attribute("target", "_blank")


def test_a_game_that_the_server_cannot_give_can_be_tried_again(replay):
    player = replay(ADA, {"status": 404}, {"status": 503}, {"body": file_of(SCRIPT)})
    for words in ["no replay of it", "unavailable for now"]:
        expect(player.page.locator("#status")).to_contain_text(words)
        player.click("Try again")
    expect(player.page.locator("#count")).to_have_text("Input 0 of 5")

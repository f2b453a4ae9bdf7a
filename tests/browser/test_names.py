"""Giving a name, and what the server's record adds to the end card."""

import json
import re

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from .conftest import NO_REPEATS
from .keys import saved_player
from .player import PATIENCE_S, PHONE
from .test_layout import OUTSIDE_THE_WINDOW

NEWCOMER = {**NO_REPEATS, "nameAsked": False}
ADA = {**NO_REPEATS, "name": "ada"}


@pytest.fixture
def lose(visit, server):
    """`lose(settings)` loses a marathon, which scores for its drops and so is ranked."""

    def play(settings, **options):
        player = visit(f"{server.url}/?rules=srs", settings=settings, **options)
        player.expect_playing()
        player.top_out()
        return player

    return play


def names(player, server):
    games = player.page.request.get(f"{server.url}/api/games").json()["games"]
    return [game["name"] for game in games]


def test_a_name_is_typed_once_the_games_keys_have_stopped_and_is_remembered(visit, server):
    player = visit(f"{server.url}/?rules=srs", settings=NEWCOMER)
    page, field = player.page, player.page.get_by_label("Your name")
    player.expect_playing()
    player.hold("z", 0)
    player.top_out()
    expect(field).to_be_visible()
    page.wait_for_timeout(800)
    player.hold("z", 2)
    player.press("Space")
    page.keyboard.up("z")
    expect(field).to_be_focused()
    expect(field).to_have_value("")

    page.keyboard.type("Mr Phipps")
    player.hold("Enter", 2)
    expect(page.locator("#rank")).to_contain_text("Mr Phipps is #1 on the")
    player.hold("Enter", 2)
    page.keyboard.up("Enter")
    assert len(player.sockets) == 1
    assert names(player, server) == ["Mr Phipps"]
    expect(page.locator("#mute")).to_have_text("Mute")

    page.reload()
    player.expect_playing()
    player.top_out()
    expect(page.locator("#profile-link")).to_have_attribute("href", "player?name=Mr+Phipps")
    assert names(player, server) == ["Mr Phipps"] * 2


def test_a_skipped_name_is_not_asked_for_again_but_can_be_added(lose, server):
    player = lose(NEWCOMER)
    field = player.page.get_by_label("Your name")
    expect(field).to_be_focused()
    player.press("Escape")
    expect(field).to_be_hidden()
    player.expect_card("Game over")
    player.press("Enter")
    player.expect_playing()
    player.top_out()
    expect(player.page.get_by_role("button", name="Add a name")).to_be_visible()
    expect(player.page.locator("#rank")).to_contain_text("With a name, this game would be #1")
    expect(field).to_be_hidden()
    player.press("Tab Enter b o Enter")
    player.expect_equal(lambda: names(player, server), ["bo", "bo"])


def test_letters_typed_before_the_rank_has_come_are_no_shortcuts(visit, server):
    player, held = visit(f"{server.url}/?rules=srs", settings=NEWCOMER), []
    page = player.page
    page.route("**/result", lambda route: held.append(route), times=1)
    player.expect_playing()
    player.hold("z", 0)
    player.top_out()
    player.expect_equal(lambda: len(held), 1)
    player.press("F1 m a r")
    held[0].continue_()
    expect(page.get_by_label("Your name")).to_be_focused()
    player.press("i a")
    expect(page.get_by_label("Your name")).to_have_value("maria")
    expect(page.locator("#mute")).to_have_text("Mute")

    player.click("Play again")
    player.expect_playing()
    assert saved_player(page)["name"] == "maria"
    player.expect_equal(lambda: names(player, server), ["maria"])


@pytest.mark.parametrize("way_out", ["Scores", "Back", "another page"])
def test_a_typed_name_is_saved_however_the_card_is_left(lose, server, way_out):
    player = lose(NEWCOMER)
    page, field = player.page, player.page.get_by_label("Your name")
    field.fill("x" * 21)
    player.click("Play again")
    expect(page.locator("#name-fault")).to_contain_text("at most 20 characters")
    field.fill("ada")
    if way_out == "Scores":
        page.route("**/name", lambda route: route.fulfill(status=503), times=1)
        page.get_by_role("link", name="Scores").click()
        expect(page.locator("#recent-rows .own bdi")).to_have_text("ada")
    elif way_out == "Back":
        page.go_back()
    else:
        page.goto(f"{server.url}/healthz")
    player.expect_equal(lambda: names(player, server), ["ada"])


def test_a_name_from_the_settings_goes_to_a_game_from_before_a_reload(lose, server):
    player = lose(NO_REPEATS)
    page, field = player.page, player.page.locator("#set-name")
    expect(page.locator("#rank")).to_contain_text("With a name")
    page.goto(server.url)
    player.click("Settings")
    field.fill("x" * 25)
    player.click("Done")
    expect(field).to_be_focused()
    expect(page.locator("#set-name-fault")).to_be_visible()
    field.fill("José")
    player.click("Done")
    player.expect_equal(lambda: names(player, server), ["José"])
    expect(field).to_be_hidden()


def test_a_game_below_the_players_best_gives_that_best(visit, server):
    player = visit(f"{server.url}/?rules=srs", settings=ADA)

    def with_a_better_game(route):
        result = route.fetch().json()
        best = {"id": "a" * 16, "score": 2970, "ms": 9000, "rank": 1}
        result["standing"] |= {"by": "players", "best": False, "best_game": best}
        route.fulfill(json=result)

    player.page.route("**/result", with_a_better_game)
    player.expect_playing()
    player.top_out()
    expect(player.page.locator("#rank")).to_have_text(
        "Your best is still 2,970, which is first on the Marathon board."
    )


def test_on_a_phone_the_question_fits_and_errors_are_text(lose):
    player = lose(NEWCOMER, **PHONE)
    page, field = player.page, player.page.get_by_label("Your name")
    expect(field).to_be_visible()
    for width, height in [(568, 320), (320, 454)]:
        page.set_viewport_size({"width": width, "height": height})
        player.expect_equal(lambda: page.evaluate(OUTSIDE_THE_WINDOW), [])

    refusal = {"status": 400, "content_type": "text/plain", "body": "<b>no</b>\n"}
    page.route("**/players", lambda route: route.fulfill(**refusal), times=1)
    for name, where, words in [
        ("x" * 21, "#name-fault", "at most 20 characters"),
        ("ada", "#name-fault", "<b>no</b>"),
        ("<i>ada", "#rank", "<i>ada is #1"),
    ]:
        field.fill(name)
        page.get_by_role("button", name="Save").tap()
        expect(page.locator(where)).to_contain_text(words)


def test_the_settings_clear_a_links_name_and_a_remembered_one(visit, server):
    player = visit(f"{server.url}/?name=visitor", settings=ADA)
    field = player.page.locator("#set-name")
    player.click("Settings")
    expect(field).to_have_value("visitor")
    field.clear()
    player.press("Escape Enter")
    player.expect_playing()
    assert "name=" not in player.sockets[0].url


def test_a_name_that_the_server_refuses_does_not_block_play(visit, server):
    spoil = """window.WebSocket = class extends WebSocket {
      constructor(address) { super(address.replace("name=ada", "name=%01")); }
    };"""
    player = visit(server.url, settings=ADA, before=spoil)
    refusal = {"status": 400, "content_type": "text/plain", "body": "bad name"}
    player.page.route(re.compile("name=ada"), lambda route: route.fulfill(**refusal))
    player.press("Enter")
    player.expect_playing()
    assert ["name=" in socket.url for socket in player.sockets] == [True, False]


def test_a_links_bad_name_is_explained_and_left_out(visit, server):
    player = visit(f"{server.url}/?tiles=O&name={'x' * 21}")
    expect(player.page.get_by_role("dialog")).to_contain_text("at most 20 characters")
    player.press("Enter")
    player.expect_playing()


def test_an_arranged_game_gets_figures_and_a_reason_once_the_database_answers(visit, server):
    player = visit(f"{server.url}/?tiles=O&gravity=off", settings=NEWCOMER)
    player.page.route("**/result", lambda route: route.fulfill(status=503), times=1)
    player.expect_playing()
    player.top_out()
    page = player.page
    expect(page.locator("#rates dd")).to_have_text(["0.0", "1.00"])
    game = page.locator("#replay-link").get_attribute("href").removeprefix("replay?game=")
    result = page.request.get(f"{server.url}/api/games/{game}/result").json()
    expect(page.locator("#rank")).to_have_text(result["unranked"])
    expect(page.get_by_label("Your name")).to_be_hidden()


def test_the_last_keys_count_when_the_page_is_closed(visit, server):
    player = visit("about:blank", settings=ADA)
    player.stop_clock()
    player.page.goto(f"{server.url}/?rules=srs")
    player.expect_playing()
    player.press("Space")
    score = int(player.page.locator("#score").inner_text())
    player.page.goto(f"{server.url}/healthz")

    # The game now waits for its player to come back.
    with connect(f"ws://127.0.0.1:{server.port}/snoop") as watcher:
        watcher.send("?")
        watcher.send(json.loads(watcher.recv(PATIENCE_S))["alive"][0])
        while json.loads(watcher.recv(PATIENCE_S)).get("score") != score:
            pass
    assert score > 0

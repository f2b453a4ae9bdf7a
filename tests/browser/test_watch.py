"""The watch page, with scripted games to look at."""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from .player import READ_CANVAS

pytest_plugins = ["browser.network"]


@pytest.fixture
def game(server):
    """`game(tiles)` starts a game without gravity, and returns its socket and its id."""
    with ExitStack() as sockets:

        def start(tiles):
            address = f"ws://127.0.0.1:{server.port}/ws?tiles={tiles}&gravity=off&extras=on"
            socket = sockets.enter_context(connect(address))
            return socket, json.loads(socket.recv())["id"]

        yield start


def expect_floor(watcher, selector, row):
    canvas = watcher.page.locator(selector)
    expect(canvas).to_be_visible()
    watcher.expect_equal(lambda: canvas.evaluate(READ_CANVAS, 10)[19:], [row])


def test_games_appear_play_live_and_go(visit, server, game):
    watcher = visit(f"{server.url}/watch")
    summary = watcher.page.locator("#summary")
    expect(summary).to_contain_text("No games are running")
    socket, _ = game("O")
    for key in ["left", "left", "drop"]:
        socket.send(key)
    expect_floor(watcher, ".tile canvas", "..OOoo....")
    socket.close()
    expect(summary).to_contain_text("No games are running")
    server.process.kill()
    expect(summary).to_contain_text("Cannot reach the server")


def test_a_click_enlarges_a_game_and_its_link_opens_it(visit, server, game):
    (socket, older), _newer = game("I"), game("O")
    watcher = visit(f"{server.url}/watch")
    watcher.page.locator(".tile").nth(1).click()
    expect_floor(watcher, "#big-board", "....i.....")
    link = watcher.page.get_by_role("link", name=f"Link to game {older[:6]}").evaluate(
        "a => a.href"
    )
    assert link == watcher.page.url == f"{server.url}/watch?game={older}"

    friend = visit(link)
    expect(friend.page.locator("#big-status")).to_have_text("Playing")
    for _ in range(5):
        socket.send("drop")
    expect(friend.page.locator("#big-status")).to_have_text("Game over")
    expect_floor(friend, "#big-board", "....I.....")


@pytest.mark.parametrize("wanted", ["0123456789abcdef", "%3F", "<img src=x>"])
def test_a_link_to_no_game_says_so(visit, server, wanted):
    watcher = visit(f"{server.url}/watch?game={wanted}")
    expect(watcher.page.locator("#big-status")).to_have_text("No such game")
    expect(watcher.page.locator("#big-board")).to_be_hidden()


def test_on_a_phone_each_side_of_a_match_has_its_figures_and_back_closes_it(visit, server):
    watcher = visit(f"{server.url}/watch", viewport={"width": 844, "height": 390})
    page, address = watcher.page, f"ws://127.0.0.1:{server.port}/ws?room=r&extras=on"
    with connect(address, max_queue=None), connect(address, max_queue=None) as loser:
        page.locator(".tile", has_text="Player 2").click()
        expect(page.locator(".side .name")).to_have_text(["Player 2", "Player 1"])
        for canvas in page.locator(".side canvas").all():
            expect(canvas).to_be_in_viewport(ratio=1)
            assert canvas.bounding_box()["height"] > 360
        page.go_back()
        expect(page.locator("#big")).to_be_hidden()
        assert page.url == f"{server.url}/watch"
        page.go_forward()
        expect(page.locator(".side .status")).to_have_text(["In a match"] * 2)
        for _ in range(30):
            loser.send("drop")
        for _ in ["as it ends", "afterwards"]:
            expect(page.locator(".side.won .rates dd")).to_have_text(["0.0", "\N{EN DASH}"])
            expect(page.locator(".side:not(.won) .rates dd")).to_have_text(["0.0", "1.00"])
            page.reload()
    score, rows = (page.locator(f"#big-{figure}").bounding_box() for figure in ["score", "rows"])
    assert score["y"] + score["height"] <= rows["y"]
    watcher.click("Close")
    expect(page).to_have_url(f"{server.url}/watch")


def test_following_moves_on_as_a_bot_reconnects(visit, server, game):
    watcher = visit(f"{server.url}/watch")
    watcher.page.get_by_label("Follow the newest game").check()
    watcher.page.reload()
    for tile, floor in [("I", "....i....."), ("O", "....oo....")]:
        socket, _ = game(tile)
        expect_floor(watcher, "#big-board", floor)
        socket.close()
        expect(watcher.page.locator("#big-status")).to_have_text("The player left")


def test_many_games_come_a_page_at_a_time_on_a_phone(visit, server, game):
    for _ in range(26):
        game("T")
    watcher = visit(f"{server.url}/watch?follow", viewport={"width": 320, "height": 568})
    expect(watcher.page.locator(".tile")).to_have_count(24)
    assert watcher.page.evaluate("document.documentElement.scrollWidth") == 320
    watcher.click("Older")
    expect(watcher.page.locator(".tile")).to_have_count(2)


def test_an_outage_is_waited_out_over_http(visit, server, serve):
    watcher = visit(f"{server.url}/watch")
    summary = watcher.page.locator("#summary")
    expect(summary).to_contain_text("No games are running")
    requests = watcher.note_requests()
    server.process.kill()
    server.process.wait()
    watcher.expect_equal(lambda: requests.count(f"{server.url}/snoop") >= 3, True)
    assert len(watcher.sockets) == 1
    serve("--port", server.port)
    expect(summary).to_contain_text("No games are running")


def test_the_enlarged_game_and_its_tile_resume_after_a_lost_connection(visit, relay, game):
    socket, wanted = game("I")
    watcher = visit(f"{relay.url}/watch?game={wanted}")
    expect(watcher.page.locator("#big-status")).to_have_text("Playing")
    relay.cut()
    expect(watcher.page.locator("#big-status")).to_have_text("Connection lost")
    socket.send("drop")
    relay.resume()
    for canvas in ["#big-board", ".tile canvas"]:
        expect_floor(watcher, canvas, "....I.....")


def test_a_game_that_seemed_aborted_resumes_once_it_is_listed_again(visit, server):
    whole = {"id": "a" * 16, "live": [2, 0, 4, 3, 16], "next": 1, "board": [0] * 20}
    listed, followers = [], []

    def serve_snoop(route):
        def answer(question):
            followers.extend([route] * (question != "?"))
            route.send(json.dumps({"alive": listed} if question == "?" else whole))

        route.on_message(answer)

    watcher = visit("about:blank")
    watcher.page.route_web_socket(re.compile("/snoop"), serve_snoop)
    watcher.page.goto(f"{server.url}/watch?game={whole['id']}")
    status = watcher.page.locator("#big-status")
    expect(status).to_have_text("Playing")
    followers[0].send(json.dumps({"event": "aborted"}))
    expect(status).to_have_text("A server was lost")
    listed.append(whole["id"])
    expect(status).to_have_text("Playing")

"""What the player is told when the server is lost, gone or full."""

import pytest
from playwright.sync_api import expect

MARKUP = "<b>too many</b> games & <img src=x>"


def test_a_thin_clients_lost_connection_can_be_retried_until_the_server_is_back(
    play, server, serve
):
    player = play("tiles=O&timed=off")
    player.press("p")
    player.expect_card("Paused")
    server.process.kill()
    server.process.wait()
    player.expect_card("Connection lost")

    player.press("Enter")
    player.expect_card("Cannot reach the server")

    serve("--port", server.port)
    player.click("Try again")
    player.expect_playing()
    player.press("ArrowLeft")
    player.expect_sent("pause left")


def test_a_server_that_shuts_down_says_so(play, server):
    player = play("tiles=O&timed=off")
    server.process.terminate()
    player.expect_card("The server shut down")


def test_a_match_says_so_too(visit, server):
    player = visit(f"{server.url}/?bot=easy")
    player.expect_playing()
    server.process.terminate()
    player.expect_card("The server shut down")


def test_game_over_outlasts_the_server(play, server):
    player = play("tiles=I")
    player.press("Space " * 5)
    player.expect_card("Game over")
    server.process.kill()
    player.expect_equal(player.sockets[0].is_closed, True)
    player.expect_card("Game over")


@pytest.mark.parametrize(
    ("status", "content_type", "heading", "reason"),
    [
        (400, "text/plain", "This game cannot start", MARKUP),
        (403, "text/plain", "This game cannot start", MARKUP),
        (429, "text/plain", "The server is busy", MARKUP),
        (503, "text/plain", "The server is busy", MARKUP),
        (503, "text/html", "The server is busy", ""),
        (426, "text/plain", "Cannot reach the server", ""),
    ],
)
def test_a_failed_upgrade_is_explained_in_plain_text(
    visit, server, status, content_type, heading, reason
):
    player = visit(server.url)
    server.process.kill()
    server.process.wait()
    player.page.route(
        "**/ws?*",
        lambda route: route.fulfill(status=status, content_type=content_type, body=MARKUP),
    )
    player.press("Enter")
    expect(player.expect_card(heading).locator(".reason")).to_have_text(reason)

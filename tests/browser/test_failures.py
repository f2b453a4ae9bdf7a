"""What the player is told when the server is lost, gone or full."""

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


def test_a_failed_upgrade_is_explained_in_plain_text(visit, server):
    player = visit(server.url)
    server.process.kill()
    server.process.wait()
    player.page.route(
        "**/ws?*", lambda route: route.fulfill(status=429, content_type="text/plain", body=MARKUP)
    )
    player.press("Enter")
    expect(player.expect_card("The server is busy").locator(".reason")).to_have_text(MARKUP)

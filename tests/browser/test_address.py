"""How the page's address becomes the socket's."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("page_query", "socket_query"),
    [
        ("tiles=I&gravity=off", "tiles=I&gravity=off&extras=on"),
        ("utm_source=chat&seed=7&fbclid=x#top", "seed=7&extras=on"),
        ("+TiLes%20=I+O&&", "tiles=I+O&extras=on"),
        ("Extras=1", "extras=1"),
        ("+EXTRAS=off", "extras=off"),
    ],
)
def test_game_parameters_start_a_game_at_once(visit, server, page_query, socket_query):
    player = visit(f"{server.url}/?{page_query}")
    player.expect_playing()
    assert [s.url for s in player.sockets] == [f"ws://127.0.0.1:{server.port}/ws?{socket_query}"]


def test_other_parameters_start_nothing(visit, server):
    player = visit(f"{server.url}/?utm_source=chat")
    player.expect_card("Tetris")
    player.press("Enter")
    player.expect_playing()
    assert [s.url for s in player.sockets] == [f"ws://127.0.0.1:{server.port}/ws?extras=on"]


@pytest.mark.parametrize("query", ["tiles=Q", "tiles=I&seed=1", "seed=1&seed=2", "level=99"])
def test_a_refused_query_shows_the_servers_reason(visit, server, query):
    player = visit(f"{server.url}/?{query}")
    card = player.expect_card("This game cannot start")
    refusal = player.page.request.get(f"{server.url}/ws?{query}&extras=on")
    assert refusal.status == 400
    expect(card.locator(".reason")).to_have_text(refusal.text())

    card.get_by_role("link", name="Start without options").click()
    player.expect_card("Tetris")

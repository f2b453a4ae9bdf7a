"""How the page's address becomes the socket's."""

import re

import pytest
from playwright.sync_api import expect


def addresses(player):
    return [re.sub(r"timed=on&engine=\w{16}", "TIMED", socket.url) for socket in player.sockets]


@pytest.mark.parametrize(
    ("page_query", "socket_query"),
    [
        ("tiles=I&gravity=off", "tiles=I&gravity=off&record=on&TIMED&extras=on"),
        ("utm_source=chat&seed=7&fbclid=x#top", "seed=7&record=on&TIMED&extras=on"),
        ("+TiLes%20=I+O&&", "tiles=I+O&record=on&TIMED&extras=on"),
        ("Extras=1", "extras=1&record=on&TIMED"),
        ("+EXTRAS=off", "extras=off"),
    ],
)
def test_game_parameters_start_a_game_at_once(visit, server, page_query, socket_query):
    player = visit(f"{server.url}/?{page_query}")
    player.expect_playing()
    assert addresses(player) == [f"ws://127.0.0.1:{server.port}/ws?{socket_query}"]


def test_other_parameters_start_nothing(visit, server):
    player = visit(f"{server.url}/?utm_source=chat")
    player.expect_card("Tetris")
    player.press("Enter")
    player.expect_playing()
    assert addresses(player) == [f"ws://127.0.0.1:{server.port}/ws?record=on&TIMED&extras=on"]


@pytest.mark.parametrize("query", ["tiles=Q", "tiles=I&seed=1", "seed=1&seed=2", "level=99"])
def test_a_refused_query_shows_the_servers_reason(visit, server, query):
    player = visit(f"{server.url}/?{query}")
    card = player.expect_card("This game cannot start")
    refusal = player.page.request.get(f"{server.url}/ws?{query}&extras=on")
    assert refusal.status == 400
    expect(card.locator(".reason")).to_have_text(refusal.text())

    expect(card.get_by_role("button")).to_have_text(["Menu Enter"])
    player.press("Enter")
    player.expect_card("Tetris")
    assert player.page.url == f"{server.url}/"


def test_a_refused_option_does_not_outlast_the_visit_to_the_menu(visit, server):
    player = visit(f"{server.url}/?timed=maybe")
    player.click("Classic Enter")
    expect(player.expect_card("This game cannot start")).to_contain_text("maybe")
    player.click("Menu")
    assert player.page.url == f"{server.url}/"
    player.click("Classic Enter")
    player.expect_playing()


def test_back_from_another_page_starts_no_match(visit, server):
    player = visit(server.url)
    page = player.page
    for arrive, heading in [
        (lambda: player.click("Play anyone"), "Tetris"),
        (lambda: page.goto(f"{server.url}/?room=anyone"), "Tetris"),
        (lambda: page.goto(f"{server.url}/?room=r"), "This address starts a match"),
    ]:
        arrive()
        expect(page.locator("#waiting")).to_be_visible()
        sockets = len(player.sockets)
        page.goto(f"{server.url}/healthz")
        page.go_back()
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        assert len(player.sockets) == sockets
    player.press("Enter")
    player.expect_card("Waiting for your friend")


def test_an_unknown_option_is_named_and_the_rest_can_be_played(visit, server):
    player = visit(f"{server.url}/?tiles=I&gravty=off&<b>")
    expect(player.page.get_by_role("dialog")).to_contain_text("no option “gravty” or “<b>”")
    assert player.sockets == []
    player.press("Enter")
    player.expect_playing()
    expect(player.page.locator("#next")).to_have_accessible_name("Next piece: I")


@pytest.mark.parametrize(
    ("query", "words"),
    [("tile=I", "no option “tile”"), ("tiles=" + "I" * 8180, "too long")],
    ids=["unknown", "long"],
)
def test_a_link_with_nothing_to_play_says_why_and_leads_to_the_menu(visit, server, query, words):
    player = visit(f"{server.url}/?{query}")
    expect(player.page.get_by_role("dialog")).to_contain_text(words)
    player.press("Enter")
    expect(player.page).to_have_url(f"{server.url}/")
    player.expect_card("Tetris")
    assert player.sockets == []


def test_a_link_plays_as_it_was_plainly_meant(play):
    player = play(f"amp;tiles={','.join('O' * 2200)}&board=##......##")
    player.expect_board(top=["....OO...."] * 2, bottom=["....oo....", "OO..oo..OO"])


@pytest.mark.parametrize("path", ["", "watch", "scores"])
def test_an_old_browser_is_told_so(visit, server, path):
    player = visit(f"{server.url}/{path}", before="delete AbortSignal.timeout;")
    expect(player.page.get_by_role("alert")).to_contain_text("too old")
    assert player.sockets == []


def test_a_browser_without_webassembly_plays(play):
    player = play("tiles=O", before="delete window.WebAssembly;")
    player.press("Space")
    player.expect_equal(lambda: player.board()[19], "....OO....")

"""Matches: in a room, against anyone and against the bot, and every way out of one."""

import re

import pytest
from playwright.sync_api import expect

from .player import HIDE_TAB


def invite(host):
    return host.expect_card("Waiting for your friend").get_by_label("Invitation link").input_value()


def test_two_friends_play_a_match_and_a_rematch_from_one_link_while_a_third_watches(visit, server):
    host = visit(f"{server.url}/?room=r&name=<b>ada")
    guest = visit(invite(host))
    for player, opponent in [(host, "Opponent"), (guest, "<b>ada")]:
        player.expect_playing()
        expect(player.page.locator("#rival-name")).to_have_text(opponent)

    watcher = visit(f"{server.url}/watch").page
    expect(watcher.locator("button.tile")).to_have_count(2)
    watcher.locator("button.tile").first.click()
    expect(watcher.locator("#big")).to_be_visible()
    expect(watcher.locator("#tiles li")).to_have_count(1)
    expect(watcher.locator(".side .status")).to_have_text(["In a match"] * 2)

    host.press("p Space")
    guest.expect_equal(lambda: guest.has_fixed_cells("#rival-board"), True)
    host.top_out()
    expect(host.expect_card("You lose")).to_contain_text("You topped out.")
    expect(guest.expect_card("You win")).to_contain_text("Your opponent topped out.")
    for _ in ["as it ends", "afterwards"]:
        expect(watcher.locator(".side", has_text="<b>ada")).to_contain_text("Game over")
        expect(watcher.locator(".side.won")).to_contain_text("Won the match")
        expect(watcher.locator(".side canvas:visible")).to_have_count(2)
        expect(watcher.locator("#big-replay")).to_be_visible()
        watcher.reload()
    assert set(host.sent) == {"drop"}
    for player in [host, guest]:
        expect(player.page.get_by_role("link", name="Replay")).to_be_visible()
        expect(player.page.locator("#ranking")).to_be_hidden()

    host.press("Enter")
    host.expect_card("Waiting for your friend")
    guest.press("Enter")
    host.expect_card("Get ready")
    guest.expect_playing()
    guest.top_out()
    guest.expect_card("You lose")
    host.expect_card("You win")


def test_each_button_starts_its_bot(visit, server):
    player = visit(server.url)
    for level in ["easy", "normal", "hard", "expert"]:
        player.press("Escape")
        player.page.locator(f"[data-bot={level}]").press("Space")
        player.expect_card("Get ready")
        assert f"bot={level}" in player.sockets[-1].url
        expect(player.page.locator("#rival-name")).to_have_text(f"Bot ({level})")
    player.expect_playing()
    expect(player.page.locator("#pause")).to_be_hidden()
    player.expect_equal(lambda: player.has_fixed_cells("#rival-board"), True)


def test_leaving_while_waiting_counting_down_or_playing(visit, server):
    stayer, leaver = visit(server.url), visit(server.url)
    leaver.click("Play anyone")
    leaver.expect_card("Waiting for an opponent")
    leaver.click("Menu")
    leaver.expect_card("Tetris")
    leaver.expect_equal(leaver.sockets[0].is_closed, True)
    assert leaver.page.url == f"{server.url}/"

    stayer.click("Play anyone")
    stayer.expect_card("Waiting for an opponent")
    stayer.press("h")
    stayer.page.evaluate(HIDE_TAB)
    leaver.click("Play anyone")
    expect(stayer.page).to_have_title("The match is starting · Tetris")
    leaver.press("Escape")
    expect(stayer.page.locator("#help")).to_be_hidden()
    expect(stayer.expect_card("Waiting for an opponent")).to_contain_text(
        "left during the countdown"
    )

    leaver.click("Play anyone")
    leaver.expect_playing()
    expect(stayer.page).to_have_title("The match has started · Tetris")
    leaver.click("Leave")
    leaver.click("Leave")
    leaver.expect_card("Tetris")
    expect(stayer.expect_card("Your opponent left")).to_contain_text("They left the match")


def test_the_meter_shows_incoming_rows_and_an_aborted_match_says_so(scripted):
    player, send = scripted("room=r")
    send({"id": "a", "live": [1, 0, 4, 1, 18], "next": 2, "board": [0] * 20})
    player.expect_playing()
    meter = player.page.get_by_role("meter", name="Incoming rows", exact=True)
    send({"incoming": 5})
    expect(meter).to_have_attribute("aria-valuetext", "5 rows")
    board = player.page.locator("#board").bounding_box()
    bar = player.page.locator("#incoming").bounding_box()
    assert bar["height"] == pytest.approx(board["height"] / 4)
    send({"incoming": 11, "ready": 8})
    expect(meter).to_have_attribute("aria-valuetext", "11 rows, 8 ready")

    send({"event": "aborted"})
    expect(player.expect_card("Match aborted")).to_contain_text("Nobody wins.")


def test_the_help_in_a_match_leaves_the_boards_in_view_and_offers_no_pause(scripted):
    player, send = scripted("room=r")
    send({"id": "a", "live": [1, 0, 4, 1, 18], "next": 2, "board": [0] * 20})
    player.expect_playing()
    page, keys = player.page, player.page.locator("#stage .help")
    player.press("h")
    expect(keys.get_by_text("Hard drop")).to_be_visible()
    for absent in [keys.get_by_text("Pause"), keys.get_by_text("Restart"), page.locator("#help")]:
        expect(absent).to_be_hidden()
    for width, height in [(1280, 720), (844, 390), (390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in [keys, page.locator("#board"), page.locator("#rival-board")]:
            expect(part).to_be_in_viewport(ratio=1)
        box, board = keys.bounding_box(), page.locator("#board").bounding_box()
        assert box["x"] + box["width"] <= board["x"] or box["y"] + box["height"] <= board["y"]
    player.press("h")
    expect(keys).to_be_hidden()


def test_two_friends_play_a_match_under_modern_rules(visit, server):
    host = visit(f"{server.url}/?room=r&rules=srs")
    expect(host.expect_card("Waiting for your friend")).to_contain_text("Modern rules")
    guest = visit(invite(host))
    for player in [host, guest]:
        player.expect_playing()
    pieces = host.page.locator("#next").get_attribute("aria-label")
    assert re.fullmatch(r"Next pieces: (\w, ){4}\w", pieces)
    expect(guest.page.locator("#next")).to_have_accessible_name(pieces)

    guest.press("r c")
    expect(guest.page.locator("#hold")).to_have_accessible_name(re.compile(r"Held piece: \w$"))
    guest.top_out()
    guest.expect_card("You lose")
    host.expect_card("You win")
    expect(host.page.locator("#announcer")).to_contain_text("You win.")
    assert host.has_fixed_cells("#rival-board")
    assert len(guest.sockets) == 1


def test_a_match_against_the_expert_under_modern_rules(visit, server):
    player = visit(server.url, sound=True)
    player.page.get_by_label("Modern (SRS)").check()
    player.click("Expert")
    player.expect_playing()
    assert "bot=expert&rules=srs" in player.sockets[0].url
    expect(player.page.locator("#rival-name")).to_have_text("Bot (expert)")
    player.expect_equal(lambda: player.has_fixed_cells("#rival-board"), True)
    player.top_out()
    player.expect_card("You lose")
    player.click("Rematch")
    player.expect_card("Get ready")

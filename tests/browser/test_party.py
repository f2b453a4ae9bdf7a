"""Parties: from an invitation to a series, and all that can go wrong on the way."""

import json
import re
from contextlib import ExitStack

from playwright.sync_api import expect
from websockets.sync.client import connect

from .party import create, drop_out, expect_state, expect_words, get_ready, invite, member
from .player import HIDE_TAB, PHONE, SHOW_TAB, SMALL, Player

pytest_plugins = ["browser.network"]

PLAIN_HTTP = """
delete Navigator.prototype.clipboard;
delete Crypto.prototype.randomUUID;
addEventListener("copy", ({ target }) => {
  window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
});
"""


def test_three_browsers_and_a_bot_play_first_to_two_while_a_projector_watches(visit, server, relay):
    ada = visit(f"{server.url}/?name=ada")
    link = invite(ada)
    code = link[-6:]
    ada.page.get_by_text("Settings and bots").click()
    ada.page.get_by_label("Wins for the series").fill("2")
    ada.click("Easy")
    phone = visit(f"{relay.url}/?party={code}&name=<b>bob", **PHONE)
    cy = visit(f"{server.url}/?name=cy", **SMALL)
    cy.page.get_by_label("Party code").fill(f" {code[:3].lower()} {code[3:]}")
    cy.press("Enter")
    projector = visit(f"{server.url}/watch?party={code}", **SMALL)
    expect(member(projector, "")).to_have_count(4)
    expect_words(projector, "terms", "Classic rules, first to 2 wins")
    for guest in [cy, projector]:
        expect(guest.page.locator("#party-hosting")).to_be_hidden()

    get_ready(phone)
    expect_state(projector, "<b>bob", "Ready")
    phone.page.evaluate(HIDE_TAB)
    expect_state(projector, "<b>bob", "Not ready")
    relay.cut()
    expect_state(projector, "<b>bob", "Away")
    get_ready(ada)
    cy.press("Enter")
    expect_words(projector, "status", "3 of 4 ready. Waiting for <b>bob.")
    relay.resume()
    phone.page.evaluate(SHOW_TAB)

    for round_number in [1, 2]:
        ada.expect_playing()
        expect(ada.page.locator("#field-left")).to_have_text("4 of 4 left")
        expect(ada.page.locator("#rival-name")).to_have_text("Bot (easy)")
        expect(ada.page.locator("#field-boards .attacker")).to_have_count(1)
        for loser in [cy, phone]:
            drop_out(loser)
        expect_words(cy, "result", "You came 4th.")
        for watcher in [projector, cy]:
            expect(watcher.page.locator("#party-boards .out")).to_have_count(2)
        expect(cy.page.get_by_role("link", name="Review")).to_be_visible()
        expect(ada.page.get_by_role("link", name="Review")).to_have_count(0)
        drop_out(ada)
        expect_words(ada, "result", "You came 2nd.")
        if round_number == 1:
            expect_words(projector, "title", "Bot (easy) wins round 1")
            get_ready(phone)
            for player in [ada, cy]:
                player.press("Enter")
    expect_words(projector, "title", "Bot (easy) wins the series")
    expect(projector.page.locator("#party-members .wins")).to_have_text(["2 wins", *["0 wins"] * 3])
    expect_words(projector, "series", "Bot (easy) won the series in round 2")
    csv = projector.page.get_by_role("link", name="Download CSV").evaluate("link => link.href")
    projector.expect_equal(lambda: len(projector.page.request.get(csv).text().splitlines()), 1 + 8)
    replay = visit(projector.page.locator("#party-replay").evaluate("link => link.href"))
    expect(replay.page.locator("#viewer")).to_contain_text("<b>bob")
    replay.page.goto(cy.page.locator("#party-review").evaluate("link => link.href"))
    expect(replay.page.locator("#chosen :checked")).to_contain_text("4th")


def test_two_phones_get_from_an_invitation_to_a_rematch(visit, server):
    host = visit(server.url, **PHONE)
    host.page.get_by_label("Modern (SRS)").check()
    link = invite(host)
    expect_words(host, "status", "Send the link to a friend.")
    get_ready(host)
    host.page.evaluate(HIDE_TAB)
    friend = visit(link, **PHONE)
    expect(host.page).to_have_title(re.compile("^Player 2 joined"))
    friend.page.get_by_label("Name in the party").fill("Grace")
    friend.click("Set name")
    get_ready(friend)
    expect_words(friend, "status", "1 of 2 ready. Waiting for Player 1.")
    host.page.evaluate(SHOW_TAB)

    host.expect_playing()
    expect(host.page.locator("#rival-name")).to_have_text("Grace")
    expect(host.page.locator("#hold")).to_be_visible()
    friend.top_out()
    for player in [host, friend]:
        player.click("Lobby")
    expect_words(host, "result", "You win the round!")
    expect_words(friend, "title", "Player 1 wins round 1")
    get_ready(host)
    expect_words(friend, "status", "Player 1 is ready.")
    get_ready(friend)
    friend.expect_card("Get ready")
    friend.click("Menu")
    expect_words(host, "result", "The others left during the countdown.")
    expect_state(friend, "Player 1", "Ready")


def test_a_second_tab_or_a_reload_is_the_same_member_and_leaving_hands_over(visit, server):
    host = visit(server.url)
    link = invite(host)
    get_ready(host)
    second_tab = Player(host.page.context.new_page())
    second_tab.page.goto(link)
    get_ready(second_tab)
    expect(host.page.locator("#party-ready-label")).to_have_text("Ready")
    expect_words(host, "status", "Send the link to a friend.")
    second_tab.page.close()
    guest, third = visit(link), visit(link)
    host.page.reload()
    expect(member(host, "")).to_have_count(3)
    expect(member(host, "you")).to_contain_text("host")

    for name in ["Remove Player 2", "Keep Player 2", "Remove Player 3", "Yes, remove Player 3"]:
        host.click(name)
    expect_words(third, "title", "The host has removed you")
    third.press("Enter")
    third.expect_card("Tetris")
    host.press("Escape Escape")
    host.expect_card("Tetris")
    expect(member(guest, "")).to_have_text(re.compile("Player 2you, host"))
    assert host.page.url == f"{server.url}/"


def test_the_link_can_be_copied_on_plain_http_and_a_wrong_code_says_so(visit, server):
    host = visit(server.url, before=PLAIN_HTTP)
    link = invite(host)
    assert re.fullmatch(rf"{server.url}/\?party=\w{{6}}", link)
    assert host.page.url == link
    host.click("Copy link")
    expect_words(host, "copied", "Link copied.")
    assert host.page.evaluate("copied") == link
    expect(host.page.locator("#party-loopback")).to_contain_text("--host 0.0.0.0")
    host.expect_equal(
        lambda: host.page.locator("#party-qr").evaluate("qr => qr.naturalWidth > 0"), True
    )
    expect(member(visit(f"{link})."), "")).to_have_count(2)
    for page in ["/?party=cdf234", "/watch?party=cdf234"]:
        expect_words(visit(server.url + page), "title", "No party has the code CDF234")
    server.process.kill()
    expect_words(host, "status", "Reconnecting…")


def test_a_teacher_runs_a_hundred_scripts_from_a_projector_that_shows_them_all(visit, server):
    party = create(server, players=100, pace=2)
    screen = {"viewport": {"width": 1920, "height": 1080}}
    projector = visit(f"{server.url}/watch?party={party['code']}#host={party['host']}", **screen)
    expect_words(projector, "status", "Nobody has joined yet.")
    assert party["host"] not in projector.page.url
    address = f"ws://127.0.0.1:{server.port}/ws?party={party['code']}"
    with ExitStack() as sockets:
        for _ in range(99):
            sockets.enter_context(connect(address, max_queue=None))
        expect(member(projector, "Player 99")).to_be_in_viewport(ratio=1)
        projector.click("Start the round")
        boards = projector.page.locator("#party-boards li")
        expect(boards).to_have_count(99)
        for board in [boards.first, boards.last]:
            expect(board).to_be_in_viewport(ratio=1)
            assert board.locator("bdi").bounding_box()["height"] >= 15


def test_the_lobby_fits_and_taps_on_one_spot_remove_nobody(visit, server):
    party = create(server)
    address = f"ws://127.0.0.1:{server.port}/ws?party={party['code']}"
    with connect(f"{address}&name=stays", max_queue=None), connect(address) as loser:
        while "live" not in loser.recv():
            pass
        loser.close()
        link = f"{server.url}/?party={party['code']}&name={'W' * 20}#host={party['host']}"
        host = visit(link, viewport={"width": 1280, "height": 760}, has_touch=True)
        expect(host.page.locator("#party-members .wins")).to_have_text(["1 win", *["0 wins"] * 2])
    host.page.get_by_text("Settings and bots").click()
    expect(host.page.get_by_role("button", name="Expert")).to_be_in_viewport(ratio=1)

    host.page.set_viewport_size({"width": 320, "height": 568})
    expect(member(host, "you").get_by_text("you, host")).to_be_in_viewport(ratio=1)
    assert host.page.locator("#party").evaluate("party => party.scrollWidth") == 320
    for target in host.page.locator("#party :is(a, button, input, select, summary):visible").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) > 43, target.text_content()

    host.page.set_viewport_size({"width": 844, "height": 390})
    spot = host.page.get_by_role("button", name="Remove Player 1").element_handle()
    for _ in range(4):
        spot.tap()
    assert not [frame for frame in host.frames if "remove" in frame]


def test_the_page_keeps_a_pace_without_a_correction(play):
    player = play("tiles=O&pace=2")
    player.press("Space Space ArrowLeft ArrowLeft Space")
    player.expect_sent("drop drop left left drop")
    stamps = [int(ms) for ms in re.findall(r"drop@(\d+)", " ".join(player.frames))]
    assert stamps[1] - stamps[0] >= 500
    assert stamps[2] - stamps[1] >= 500
    assert "synced" not in json.dumps(player.frames)
    assert player.board()[18] == "..OOOO...."

"""The game page as a member of a party: its name, Ready, and the end of a round of two."""

import re

from playwright.sync_api import expect

from .party import create, expect_state, expect_words, get_ready, invite, member
from .player import PHONE

SAVED_NAME = "JSON.parse(localStorage['tetris-player:/'] ?? '{}').player?.name ?? ''"


def test_a_round_of_two_ends_on_the_end_card_which_says_why(visit, server):
    ada = visit(f"{server.url}/?name=ada")
    bob = visit(f"{invite(ada)}&name=bob")
    get_ready(ada)
    get_ready(bob)
    bob.expect_playing()
    bob.top_out()
    expect(bob.expect_card("You lose")).to_contain_text("You topped out.")
    card = ada.expect_card("You win")
    expect(card).to_contain_text("Your opponent topped out.")
    expect(card).to_contain_text(re.compile("Rounds won: you 1, .bob. 0."))
    expect(card.get_by_text("Keys/piece")).to_be_visible()
    assert ada.has_fixed_cells("#rival-board")

    bob.click("Rematch")
    expect(card).to_contain_text(re.compile("bob. is ready."))
    ada.press("Enter")
    bob.expect_playing()
    bob.press("Escape Escape")
    expect_words(bob, "result", "You left the round.")
    expect(ada.expect_card("You win")).to_contain_text("Your opponent left.")
    ada.click("Lobby")
    expect_state(ada, "ada", "Not ready")


def test_ready_takes_the_typed_name_and_only_an_accepted_one_is_remembered(visit, server):
    host = visit(f"{server.url}/?name=ada")
    guest = visit(invite(host), **PHONE)
    page, field = guest.page, guest.page.get_by_label("Name in the party")
    expect(member(guest, "you")).to_be_visible()
    guest.stop_clock()
    field.fill("ADA")
    page.locator("#party-ready").tap()
    expect(page.locator("#party-error")).not_to_be_empty()
    expect(page.locator("#party-ready-label")).to_have_text("Ready")
    assert page.evaluate(SAVED_NAME) == ""

    page.clock.run_for(1000)
    field.fill("Grace")
    page.locator("#party-ready").tap()
    page.clock.run_for(120)
    page.locator("#party-ready").tap()
    expect_state(host, "Grace", "Ready")
    expect(page.locator("#party-ready-label")).to_have_text("Cancel")
    assert page.evaluate(SAVED_NAME) == "Grace"


def test_a_host_who_does_not_play_stays_so_after_back_until_joining_in(visit, server):
    host = visit(f"{server.url}/?name=ada")
    guest = visit(invite(host))
    expect(member(guest, "")).to_have_count(2)
    host.click("Host without playing")
    expect(host.page).to_have_url(re.compile("/watch"))
    expect(member(guest, "")).to_have_count(1)

    host.page.go_back()
    expect(host.page.get_by_role("button", name="Join as a player")).to_be_visible()
    expect(host.page.locator("#party-hosting")).to_be_visible()
    expect(member(host, "")).to_have_count(1)
    host.click("Join as a player")
    expect(member(guest, "host")).to_be_visible()


def test_the_host_mends_and_removes_names_and_locks_the_party_from_the_projector(visit, server):
    party = create(server)
    link = f"{server.url}/?party={party['code']}"
    host = visit(f"{server.url}/watch?party={party['code']}#host={party['host']}")
    pupil = visit(f"{link}&name=Rude", **PHONE)
    host.click("Rename Rude")
    host.page.get_by_label("New name for").fill("Ruth")
    host.press("Enter")
    expect(member(pupil, "you")).to_contain_text("Ruth")
    expect(pupil.page.get_by_label("Name in the party")).to_be_hidden()
    expect(host.page.locator("#party")).not_to_contain_text("Rude")

    for name in ["Remove Ruth", "Yes, remove Ruth", "Lock the party"]:
        host.click(name)
    expect_words(pupil, "title", "The host has removed you")
    expect(host.page.locator("#party")).not_to_contain_text("Ruth")
    host.page.get_by_text("Removed players (1)").click()
    host.click("Let Ruth back in")
    expect_state(host, "Ruth", "Away")
    pupil.page.reload()
    expect_state(host, "Ruth", "Not ready")

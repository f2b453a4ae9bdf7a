"""Owning a name in the page: taken names, the key's ways in and out, guests and a closed server."""

import csv
import json
import subprocess

from playwright.sync_api import expect

from .conftest import NO_REPEATS
from .keys import claim, saved_player, signed_in
from .player import PHONE
from .test_names import NEWCOMER


def prompt(player):
    return player.page.locator("dialog.prompt")


def test_a_taken_name_can_be_played_as_a_guest_which_every_page_shows(visit, server):
    claim(server, "Ada")
    player = visit(f"{server.url}/?rules=srs", settings=NEWCOMER)
    page = player.page
    player.expect_playing()
    player.top_out()
    page.get_by_label("Your name").fill("ADA")
    player.click("Play again")
    player.click("Choose another name")
    expect(page.locator("#name-fault")).to_contain_text("taken")
    player.click("Save")
    player.click("Play as a guest")
    expect(page.locator("#rank")).to_contain_text("ADAGuestSomebody owns this name")

    game = page.locator("#replay-link").get_attribute("href").removeprefix("replay")
    for path, label in [
        ("scores", "#recent-rows th div"),
        (f"replay{game}", "#name"),
        (f"watch{game}", "#big-name"),
    ]:
        page.goto(f"{server.url}/{path}")
        expect(page.locator(label)).to_have_text("ADAGuest")


def test_a_remembered_name_is_claimed_renamed_taken_to_a_phone_and_deleted(visit, server):
    player = visit(server.url, settings={**NO_REPEATS, "name": "ada"})
    page = player.page
    expect(page.locator("#claim-offer")).to_contain_text("Scripts")
    player.click("Claim")
    expect(page.locator("#signed-in")).to_have_text("Signed in as ada")
    key = saved_player(page)["key"]
    player.click("Settings")
    page.locator("#set-name").fill("Grace")
    player.click("Restore the defaults")
    player.expect_equal(lambda: saved_player(page), {"name": "Grace", "key": key})
    player.click("Use on another device")
    expect(prompt(player).get_by_role("img")).to_be_visible()
    link = prompt(player).get_by_role("textbox").input_value()
    assert link == f"{server.url}/#key={key}"

    phone = visit(link, **PHONE)
    expect(phone.page.locator("#signed-in")).to_have_text("Signed in as Grace")
    assert phone.page.url == f"{server.url}/"
    for button in ["Settings", "Delete me", "Delete for good"]:
        phone.click(button)
    expect(phone.page.locator("#player-news")).to_contain_text("is deleted")
    page.reload()
    expect(prompt(player)).to_contain_text("You are no longer signed in")


def test_anothers_link_asks_first_and_signing_out_shows_the_link(visit, server):
    ada, bob = claim(server, "Ada"), claim(server, "Bob")
    player = visit(server.url, before=signed_in(ada))
    page = player.page
    page.evaluate("(key) => { location.hash = `key=${key}`; }", bob["key"])
    player.click("Switch to")
    expect(page.locator("#signed-in")).to_have_text("Signed in as Bob")
    assert "key" not in page.url
    player.click("Settings")
    player.click("Sign out")
    expect(prompt(player).get_by_role("textbox")).to_have_value(f"{server.url}/#key={bob['key']}")
    player.click("I have the link")
    player.click("Sign in")
    player.click("Go on as")
    expect(page.locator("#set-name")).to_have_value("Ada")
    assert bob["key"] not in page.evaluate("JSON.stringify(localStorage)")


def test_a_closed_server_asks_for_a_key_and_then_works(visit, serve, port, binary, tmp_path):
    database = ["--database", tmp_path / "class.db"]
    made = subprocess.check_output(
        [binary, "players", "add", "Ada", *database], encoding="utf-8-sig"
    )
    [ada] = csv.DictReader(made.splitlines())
    server = serve("--port", port, "--closed", *database)
    player = visit(f"{server.url}/?rules=srs", settings={**NO_REPEATS, "name": "old"})
    page = player.page
    player.expect_playing()
    player.top_out()
    expect(page.locator("#rank")).to_contain_text("This server is closed")
    player.click("Menu")
    player.click("Easy")
    prompt(player).get_by_role("textbox").fill(ada["key"])
    player.press("Enter")
    player.expect_card("Get ready")

    player.click("Menu")
    page.evaluate("localStorage.removeItem('tetris-player:/')")
    page.goto(f"{server.url}/scores")
    expect(prompt(player)).to_contain_text("This server is closed")
    prompt(player).get_by_role("textbox").fill(f"{server.url}/#key={ada['key']}")
    player.press("Enter")
    expect(page.locator("#recent-rows")).to_contain_text("Marathon")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert download.value.suggested_filename == "games.csv"
    assert "rules=srs" in download.value.path().read_text()
    page.get_by_role("link", name="Replay").last.click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert len(json.loads(download.value.path().read_text())["games"]) == 1

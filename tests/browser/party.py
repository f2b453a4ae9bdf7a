"""What the tests of parties share."""

import json
from urllib.request import Request, urlopen

from playwright.sync_api import expect


def invite(host):
    """Makes a party, and returns its link."""
    host.click("Invite a friend")
    expect(member(host, "you")).to_be_visible()
    return host.page.locator("#party-link").input_value()


def create(server, **settings):
    with urlopen(Request(f"{server.url}/api/parties", json.dumps(settings).encode())) as answer:
        return json.load(answer)


def member(player, text):
    return player.page.locator("#party-members li", has_text=text)


def expect_state(player, name, state):
    expect(member(player, name)).to_have_attribute("data-state", state)


def expect_words(player, part, words):
    """Names come between marks that isolate their direction."""
    element = player.page.locator(f"#party-{part}")
    expect(element).to_be_visible()
    player.expect_equal(lambda: element.inner_text().translate({0x2068: None, 0x2069: None}), words)


def get_ready(player):
    player.page.get_by_role("button", name="Ready").click()


def drop_out(player):
    player.expect_playing()

    def drop_and_look():
        player.press("Space Space")
        return player.page.locator("#party").is_visible()

    player.expect_equal(drop_and_look, True)

"""Short games in Firefox, whose sockets and WebAssembly are not Chromium's."""

import shutil

import pytest

from .firefox import running, wait_for

pytest_plugins = ["browser.network"]
# One worker takes them all, so that Firefox starts once.
pytestmark = pytest.mark.xdist_group("firefox")

CARD = "(document.querySelector('.screen:not([hidden])')?.id ?? 'none')"
# The tab's storage outlives the page, and so can tell what the page showed as it went.
NOTE_TROUBLE = """
sessionStorage.trouble = "";
new MutationObserver(() => {
  sessionStorage.trouble += document.getElementById("notice").textContent;
  if (!document.getElementById("failed").hidden) sessionStorage.trouble += "a failure card";
}).observe(document.body, { subtree: true, childList: true, attributes: true });
"""


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    program = shutil.which("firefox-esr")
    if not program:
        pytest.skip("no Firefox: run `apt-get install firefox-esr`")
    with running(program, tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


def text(tab, name):
    return tab.evaluate(f"document.getElementById('{name}').textContent")


def start(tab, url):
    tab.goto(url)
    wait_for(lambda: tab.evaluate(f"{CARD} === 'none' && !stage.hidden && !stage.inert"))


@pytest.mark.parametrize("rules", ["classic", "srs"])
def test_a_timed_game_comes_back_from_a_cut_and_is_verified(tab, relay, rules):
    start(tab, f"{relay.url}/?rules={rules}&tiles=O")
    tab.press("i")
    assert "Timed" in text(tab, "debug")

    relay.cut()
    tab.press("aaaa aa  dd dddd ")
    wait_for(lambda: text(tab, "rows") == "2" and "Reconnecting" in text(tab, "notice"))
    relay.resume()
    wait_for(lambda: text(tab, "notice") == "")
    assert "Corrections 0" in text(tab, "debug")

    # Only the server's agreement with the result takes these words off the card.
    relay.stall()
    tab.press(" " * 12)
    wait_for(lambda: tab.evaluate(CARD) == "over" and text(tab, "unverified"))
    relay.resume()
    wait_for(lambda: text(tab, "unverified") == "")


@pytest.mark.parametrize("query", ["seed=1", "seed=1&timed=off"])
def test_leaving_the_page_in_a_game_shows_no_failure(tab, server, relay_to, query):
    # The old page stays on show while the next one is on its way.
    distant = relay_to(server.port, 600)
    start(tab, f"{server.url}/?{query}")
    tab.evaluate(NOTE_TROUBLE)
    tab.goto(f"{distant.url}/healthz")
    tab.goto(f"{server.url}/watch")
    assert tab.evaluate("sessionStorage.trouble") == ""


def test_a_lost_game_is_reviewed_in_a_worker(tab, server):
    start(tab, f"{server.url}/?tiles=S&timed=off")
    tab.press(" " * 12)
    link = "document.getElementById('review-link')"
    wait_for(lambda: tab.evaluate(f"{link}.checkVisibility()"))
    tab.goto(tab.evaluate(f"{link}.href"))
    wait_for(lambda: text(tab, "why").startswith("Lost"))

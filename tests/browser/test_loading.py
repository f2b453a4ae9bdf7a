"""How a page's files come: from the cache, or not at all."""

import pytest
from playwright.sync_api import expect

FROM_THE_NETWORK = """performance.getEntriesByType("resource")
  .filter((entry) => entry.transferSize > 0).map((entry) => entry.name)"""


@pytest.mark.parametrize(
    ("path", "file", "part"),
    [
        ("", "js/ui/dom.js", "#classic"),
        ("watch", "js/pages/watch.js", "#follow"),
        ("scores", "css/tables.css", "#csv"),
        ("replay", "js/model/state.js", "#invitation"),
    ],
)
def test_a_file_that_fails_is_said_and_can_be_tried_again(visit, server, path, file, part):
    player = visit(f"{server.url}/healthz")
    page = player.page
    page.route(f"**/{file}", lambda route: route.abort())
    page.goto(f"{server.url}/{path}")
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    page.unroute(f"**/{file}")
    player.click("Try again")
    expect(page.locator(f".launched {part}")).to_be_visible()


def test_a_wrong_address_leads_to_the_start_and_a_second_visit_fetches_no_file(visit, serve):
    # No tab has the files of a new address.
    server = serve()
    player = visit(f"{server.url}/?tiles=O")
    player.expect_playing()
    assert len(player.page.evaluate(FROM_THE_NETWORK)) > 50
    player.page.goto(f"{server.url}/play/tiles=I")
    player.page.get_by_role("link", name="Go to the start screen").click()
    player.expect_card("Tetris")
    fetched = player.page.evaluate(FROM_THE_NETWORK)
    assert [name for name in fetched if not name.endswith((".svg", "/api/me"))] == []

"""The scores page, and results on the watch page."""

import json
import re
from contextlib import ExitStack
from urllib.parse import quote, urlencode
from urllib.request import urlopen

from playwright.sync_api import expect
from websockets.sync.client import connect

from .conftest import NO_REPEATS
from .keys import claim, signed_in
from .player import SMALL
from .sprinter import clear_rows
from .wire import Heard

WIDE, RIGHT_TO_LEFT = "﷽" * 20, "שלום 12 (עולם)"
CELL_BOXES = """(rows) => rows.map((row) => [...row.cells].map((cell) => {
  const { left, width, height } = cell.getBoundingClientRect();
  return [left, width, Math.round(height)];
}))"""


def start_script(server, name, **setup):
    query = urlencode({"rules": "srs", "record": "on", "name": name, **setup})
    return connect(f"ws://127.0.0.1:{server.port}/ws?{query}")


def until(socket, key):
    while key not in (message := json.loads(socket.recv())):
        pass
    return message


def record(server, names, drops=1, **setup):
    """Has scripts play marathons, in which each drop scores, and waits until all are kept."""
    games = []
    for name in names:
        with start_script(server, name, **setup) as socket:
            games.append(json.loads(socket.recv())["id"])
            for _ in range(drops):
                socket.send("drop")
                socket.recv()
    for game in games:
        urlopen(f"{server.url}/api/games/{game}/result").close()


def test_a_sprint_is_named_ranked_and_still_there_after_a_restart(visit, serve, tmp_path):
    database = ["--database", tmp_path / "results.db"]
    server = serve(*database)
    player = visit(server.url, settings={**NO_REPEATS, "nameAsked": False}, **SMALL)
    page, heard = player.page, Heard(player)
    player.click("40-line Sprint")
    player.expect_equal(lambda: len(heard.own("live")), 1)
    player.expect_playing()
    clear_rows(player, "OITLJSZ"[heard.own("live")[0][0] - 1], 40)
    player.expect_card("Sprint finished")
    time = page.locator("#result dd").first.inner_text()
    expect(page.get_by_label("Your name")).to_be_focused()
    player.press("A d a Enter")
    expect(page.locator("#rank")).to_have_text("Ada is #1 on the 40-line Sprint board.")

    server.process.kill()
    server.process.wait()
    serve("--port", server.port, *database)
    page.get_by_role("link", name="Scores").click()
    row = page.locator("#board-rows tr")
    expect(row).to_contain_text(f"1AdaYou{time}")
    game = heard.own("id")[0]
    expect(row.get_by_role("link", name="Replay")).to_have_attribute("href", f"replay?game={game}")
    replay = page.request.get(f"{server.url}/api/games/{game}").json()
    assert replay["games"][0]["result"]["event"] == "finished"


def test_the_keyboard_chooses_a_board_and_the_address_keeps_it(visit, server):
    record(server, ["<b>low"])
    record(server, ["ADA"], drops=4)
    viewer = visit(f"{server.url}/scores?mode=nonsense", before=signed_in(claim(server, "ada")))
    page = viewer.page
    expect(page.locator("#board-status")).to_contain_text("Nobody is on this board yet")
    viewer.press("Tab Tab Tab ArrowRight Tab ArrowRight Tab ArrowLeft Enter")
    expect(page).to_have_url(f"{server.url}/scores?mode=marathon&by=scripts&since=day")
    page.reload()
    expect(page.locator("#board-rows bdi")).to_have_text(["ADA", "<b>low"])
    expect(page.locator("#board-rows .own bdi")).to_have_text(["ADA"])


def test_recent_games_grow_and_filter_and_no_name_disturbs_a_row(visit, server):
    record(server, ["first", *["filler"] * 18])
    record(server, [WIDE, RIGHT_TO_LEFT, "plain"])
    viewer = visit(f"{server.url}/scores", viewport={"width": 320, "height": 568})
    page, rows = viewer.page, viewer.page.locator("#recent-rows tr")
    expect(rows).to_have_count(20)
    first, *others = rows.evaluate_all(CELL_BOXES)[:3]
    assert others == [first, first]
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    viewer.click("More games")
    expect(rows).to_have_count(22)
    expect(rows.nth(20).get_by_role("link").first).to_be_focused()
    expect(page.locator("#more")).to_be_hidden()

    page.get_by_label("Filter by name").fill("First")
    viewer.press("Enter")
    expect(rows.locator("bdi")).to_have_text(["first"])
    page.reload()
    expect(rows).to_have_count(1)


def test_a_name_is_suggested_clicked_and_downloaded_as_typed(visit, server):
    record(server, ["José Müller"])
    record(server, ["Grace Hopper"], tiles="O")
    viewer = visit(f"{server.url}/scores")
    page, field = viewer.page, viewer.page.get_by_label("Filter by name")
    kinds, listed = page.locator("#recent-rows small"), page.locator("#recent-rows bdi")
    expect(kinds).to_have_text(["Arranged · Marathon", "Marathon"])
    page.get_by_role("link", name="Grace Hopper").click()
    expect(listed).to_have_text(["Grace Hopper"])
    expect(page).to_have_url(re.compile("name=Grace"))

    field.fill("x" * 21)
    field.press("Enter")
    expect(page.locator("#recent-status")).to_have_text("A name has at most 20 characters.")
    field.fill("Jose Muller")
    field.press("Enter")
    page.locator("#similar").get_by_role("link", name="José Müller").click()
    expect(listed).to_have_text(["José Müller"])

    field.fill("Grace Hopper")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    csv = download.value.path().read_text()
    assert (csv[0], "Grace" in csv, "José" in csv) == ("\ufeff", True, False)
    assert "grace" in download.value.suggested_filename.lower()


def test_an_unavailable_database_is_said_and_can_be_tried_again(visit, server):
    viewer = visit(f"{server.url}/healthz")
    page = viewer.page
    page.route(re.compile("/api/(scores|games)"), lambda route: route.fulfill(status=503), times=2)
    page.goto(f"{server.url}/scores")
    expect(page.get_by_role("status")).to_contain_text(["unavailable", "unavailable"])
    for table in ["board", "recent"]:
        page.locator(f"#{table}-retry").click()
    expect(page.get_by_role("status")).to_contain_text(["Nobody", "No games"])


def test_a_watcher_sees_the_name_and_then_the_result_even_later(visit, server):
    with start_script(server, "<b>bot") as socket:
        game = json.loads(socket.recv())["id"]
        page = visit(f"{server.url}/watch?game={game}").page
        expect(page.locator(".tile bdi")).to_have_text("<b>bot")
        expect(page.locator("#big-name")).to_have_text("<b>bot")
        for key in ["left", "drop"]:
            socket.send(key)
        expect(page.locator("#big-score")).not_to_have_text("0")

    for _ in ["as it ends", "afterwards"]:
        expect(page.locator("#big-rank")).to_have_text(re.compile("#1 on the scripts. Marathon"))
        expect(page.locator("#big-name")).to_have_text("<b>bot")
        expect(page.locator("#big-status")).to_have_text("The player left")
        expect(page.locator("#big-score")).to_have_text(re.compile("^[1-9]"))
        expect(page.locator("#big-rates dd")).to_have_text(["0.0", "2.00", "0"])
        expect(page.locator("#big-replay")).to_have_attribute("href", f"replay?game={game}")
        page.reload()


def test_a_round_of_a_party_is_one_row_with_places_and_so_is_its_replay(visit, server):
    names = ["ada", "bob", "cy", "dee", "eve", "<b>fay", "gus"]
    with urlopen(f"{server.url}/api/parties", b'{"players": 7}') as answer:
        party = json.load(answer)["code"]
    with ExitStack() as sockets:
        address = f"ws://127.0.0.1:{server.port}/ws?party={party}&extras=on&name="
        players = [sockets.enter_context(connect(address + quote(name))) for name in names]
        games = [until(player, "live")["id"] for player in players]
        for player in reversed(players[1:]):
            for _ in range(30):
                player.send("drop")
            until(player, "event")
        until(players[0], "event")
    urlopen(f"{server.url}/api/games/{games[0]}/result").close()
    # The round's games are now on both sides of the end of the first page.
    record(server, ["filler"] * 18)

    viewer = visit(f"{server.url}/scores", before=signed_in(claim(server, "gus")))
    page, rows = viewer.page, viewer.page.locator("#recent-rows tr")
    expect(rows.last.locator("div")).to_have_text(
        ["1stada", "2ndbob", "3rdcy", "4thdee", "5theve", "7thgusYou"]
    )
    expect(rows.last.locator("small, .figure")).to_have_text(["Party round 1 · 1 more", "7th"])
    viewer.click("More games")
    expect(page.locator("#more")).to_be_hidden()
    expect(rows).to_have_count(19)

    rows.last.get_by_role("link", name="Replay").click()
    expect(page.locator("#places")).to_have_text("Party round 1 · 1st ada · 2nd bob · 3rd cy")
    expect(page.locator("#chosen :checked")).to_have_text("7th gus")
    expect(page.locator("#chosen option").nth(5)).to_have_text("6th <b>fay")

"""The review, "Try again" and hints, as a player meets them. Their logic is tested in Node."""

import json
import re
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from .conftest import NO_REPEATS
from .player import PHONE, Player
from .sprinter import best_move

REPLAYS = Path(__file__).parents[1] / "replays"
SMALLEST = {**PHONE, "viewport": {"width": 320, "height": 568}}
# The O would clear two rows where it enters. One column to the right, it covers ten holes.
BLUNDER = {
    "setup": "gravity=off&tiles=O&board=" + "/".join(["JJJJ..JJJJ"] * 10),
    "inputs": [[100, "cw"], [200, "right"], [700, "drop"]],
}

# The cells in whose middle the board has the colour of a tick.
TICKS = """(canvas) => {
  const size = canvas.width / 10;
  return Array.from({ length: 200 }, (_, i) => [i % 10, Math.floor(i / 10)]).filter(([x, y]) => {
    const box = [x + 0.2, y + 0.2, 0.6, 0.6].map((cells) => Math.round(cells * size));
    const { data } = canvas.getContext("2d").getImageData(...box);
    const isTick = (i) => [0x8d, 0xff, 0xb8].every((n, j) => Math.abs(data[i + j] - n) < 32);
    return data.some((_, i) => i % 4 === 0 && isTick(i));
  });
}"""

# The fewest keys that put the first puzzle's piece on some cells, which may take a hold or a tuck.
KEYS_TO = """async (cells) => {
  const entry = document.querySelector("link[rel=modulepreload]").href;
  const load = (path) => import(new URL(`../${path}.js`, entry));
  const { Checkpoint } = await load("model/generated/practice");
  const { readPuzzles } = await load("model/review/puzzles");
  const { cellsOf } = await load("model/shapes");
  const { stepOfPuzzle } = await load("session/practice/drill");
  const { stateOf } = await load("session/practice/step");
  const moves = { a: "left", d: "right", s: "down", x: "cw", z: "ccw", v: "flip", c: "hold" };
  const ways = [[stepOfPuzzle(readPuzzles(location.hash).puzzles[0]).checkpoint, ""]];
  const seen = new Set();
  for (const [checkpoint, keys] of ways) {
    const { live, facing, canHold } = stateOf(checkpoint);
    const isThere = ({ x, y }) => cells.some((cell) => cell[0] === x && cell[1] === y + live.drop);
    if (cellsOf(live).every(isThere)) return `${keys} Space`;
    if (seen.size === seen.add(JSON.stringify([live, facing, canHold])).size) continue;
    for (const [key, move] of Object.entries(moves)) {
      const game = checkpoint.play();
      if (game.press(move)) ways.push([Checkpoint.of(game), `${keys} ${key}`]);
    }
  }
}"""


def ticks(player):
    def read():
        return player.page.locator("#board").evaluate(TICKS)

    player.expect_equal(lambda: len(read()), 4)
    return sorted(read())


def wait_for_review(page):
    expect(page.locator("#summary")).to_have_attribute("aria-busy", "false")


def figures(page, name):
    return page.locator(f"[data-figure={name}] td:visible")


def expect_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@pytest.fixture
def blunder(tmp_path):
    file = tmp_path / "blunder.json"
    file.write_text(json.dumps({"version": 1, "games": [BLUNDER]}))
    return file


def open_file(page, file):
    expect(page.locator(".launched")).to_be_attached()
    page.locator("#file").set_input_files(file)


def test_a_new_player_loses_a_match_reads_why_and_gets_the_move_right(visit, server):
    player = visit("about:blank", settings={**NO_REPEATS, "nameAsked": False})
    page, requests = player.page, player.note_requests()
    page.goto(f"{server.url}/?bot=easy&rules=srs&seed=1")
    player.expect_playing()
    expect(page.get_by_role("link", name="Review")).to_have_count(0)
    player.top_out()
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    assert [url for url in requests if re.search("/(review|placements|timeline)", url)] == []

    page.get_by_role("link", name="Review").click()
    wait_for_review(page)
    expect(page.locator("#why")).to_contain_text("Lost")
    expect(page.locator("#summary thead th")).to_have_text(["You", "Bot (easy)"])
    expect(figures(page, "accuracy")).to_have_count(2)
    expect(page.locator("#count")).not_to_contain_text("Input 0 ")
    player.click("Next mistake")
    better = ticks(player)
    player.press("e")
    expect(page.locator("#lesson-title")).to_contain_text("1 of")
    assert ticks(player) == better

    page.get_by_role("link", name="Try again").click()
    expect(page.locator("#drill-count")).to_contain_text("1 of")
    # The game's own move once more.
    player.press("Space")
    expect(page.locator("#drill-text")).to_contain_text("Not yet")
    player.press("t")
    expect(page.locator("#drill-text")).to_contain_text("Solution")
    player.press(page.evaluate(KEYS_TO, ticks(player)))
    expect(page.locator("#drill-text")).to_contain_text("Right!")
    player.press("Enter")
    expect(page).to_have_url(re.compile("done=1"))
    page.reload()
    expect(page.locator("#drill-count")).to_have_text(re.compile("2 of|Done"))
    page.locator("#drill-back").click()
    ticks(player)


def test_a_file_from_disk_is_reviewed_and_tried_again_on_a_small_phone(visit, server, blunder):
    player = visit(f"{server.url}/replay", **SMALLEST)
    page = player.page
    open_file(page, blunder)
    expect(page.locator("#why")).to_contain_text("piece 1")
    expect(page.get_by_role("link", name="Try again")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Show me").tap()
    for part in ["#board", "#line"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert ticks(player) == [[4, 18], [4, 19], [5, 18], [5, 19]]
    box = page.locator("#timeline").bounding_box()
    page.locator("#timeline").tap(position={"x": box["width"] / 2, "y": 20})
    expect(page.locator("#count")).to_have_text("Input 2 of 3")
    expect_no_sideways_scroll(page)

    with page.expect_popup() as popup:
        page.get_by_role("link", name="Try again").tap()
    practice = popup.value
    Player(practice).expect_playing()
    expect_no_sideways_scroll(practice)
    practice.get_by_role("button", name="Hard drop").tap()
    practice.get_by_role("button", name="Finish").tap()
    expect(practice.locator("#drill-text")).to_have_text("You found 1 of 1 without a hint.")
    address = practice.url
    with practice.expect_event("close"):
        practice.locator("#drill-back").evaluate("link => void setTimeout(() => link.click())")

    page.goto(address[:-9])
    expect(page.locator("#status")).to_contain_text("damaged or cut short")


def test_the_page_gives_the_commands_review_of_each_file_in_turn(visit, server, binary):
    page = visit(f"{server.url}/replay").page
    for file in [REPLAYS / "classic.json", REPLAYS / "srs-rows.json"]:
        review = json.loads(subprocess.check_output([binary, "review", "--json", file]))
        open_file(page, file)
        expect(page.locator("#judged")).to_have_attribute("max", str(len(review["pieces"])))
        wait_for_review(page)
        expect(figures(page, "accuracy")).to_have_text(f"{review['accuracy']:.1f}")
        grades = [piece["grade"] for piece in review["pieces"]]
        for grade in ["inaccuracy", "mistake", "blunder"]:
            expect(figures(page, grade)).to_have_text(str(grades.count(grade)))
        mistakes = [each for each in review["pieces"] if each["grade"] in ("mistake", "blunder")]
        expect(page.locator("#slips span")).to_have_text([each["reason"] for each in mistakes])


def test_the_inputs_need_no_expert_and_a_lost_one_leaves_the_replay(visit, serve, blunder):
    # No tab has the files of a new address.
    player = visit(f"{serve().url}/replay?view=inputs")
    page = player.page
    open_file(page, blunder)
    player.expect_equal(lambda: page.locator("#effect").is_visible(), True)
    assert page.workers == []

    page.route("**/review/worker.js", lambda route: route.abort())
    player.click("Review")
    expect(page.locator("#why")).to_contain_text("the expert did not load")
    player.press("ArrowRight")
    expect(page.locator("#count")).to_have_text("Input 1 of 3")
    page.unroute("**/review/worker.js")
    player.click("Review it again")
    expect(page.locator("#why")).to_contain_text("piece 1")


@pytest.mark.parametrize(("days", "words"), [(0, "can go on with it"), (2, "piece 1")])
def test_a_stopped_game_is_reviewed_only_once_it_cannot_go_on(visit, server, days, words):
    game = {**BLUNDER, "id": "a" * 16, "result": {"event": "aborted", "ms": 800}}
    result = {**game, "ended": (datetime.now(UTC) - timedelta(days)).isoformat()}
    page = visit(f"{server.url}/healthz").page
    page.route("**/games/*", lambda route: route.fulfill(json={"version": 1, "games": [game]}))
    page.route("**/games/*/result", lambda route: route.fulfill(json=result))
    page.goto(f"{server.url}/replay?game={game['id']}")
    expect(page.locator("#places")).to_have_text("Classic")
    expect(page.locator("#why")).to_contain_text(words)


def test_a_sprint_is_compared_with_the_players_best_and_a_link_leads_to_a_moment(visit, server):
    games = []
    for _ in range(2):
        query = "rules=srs&goal=1&name=ada&record=on&extras=on"
        with connect(f"ws://127.0.0.1:{server.port}/ws?{query}", proxy=None) as socket:
            games.append(clear_a_row(socket))
    player = visit(f"{server.url}/replay?game={games[1]}")
    page = player.page
    expect(page.locator("#compared")).to_contain_text("ada")
    expect(page.locator("#splits td")).to_have_count(3)
    page.locator("#slowest button").first.click()
    count = page.locator("#count").inner_text()
    assert not count.startswith("Input 0 ")
    player.click("Copy link to here")
    page.goto(page.locator("#link").input_value())
    expect(page.locator("#count")).to_have_text(count)


def clear_a_row(socket):
    """Finishes a sprint of one row, and returns its id."""
    words = {"a": "left", "d": "right", "x": "cw", "v": "flip", "z": "ccw", "Space": "drop"}
    first = message = json.loads(socket.recv())
    rows = []
    while "event" not in message:
        if "board" in message:
            keys, rows, _ = best_move(rows, "OITLJSZ"[message["live"][0] - 1])
            for key in keys.split():
                socket.send(words[key])
        message = json.loads(socket.recv())
    assert message["event"] == "finished"
    return first["id"]


def test_a_hint_loads_the_expert_and_says_when_it_needs_hold(visit, server):
    player = visit(f"{server.url}/practice?tiles=SIZZSS&board={'/'.join(['JJJJJJJJJ.'] * 14)}")
    player.expect_playing()
    assert player.page.workers == []
    player.click("Hint")
    expect(player.page.locator("#status")).to_have_text("Hint: hold, then place the I.")
    assert ticks(player) == [[9, 16], [9, 17], [9, 18], [9, 19]]

"""Solo games under modern rules."""

import re

from playwright.sync_api import expect

from .player import READ_CANVAS

TRIPLE_SLOT = "XX......../X........./X.XXXXXXXX/X..XXXXXXX/X.XXXXXXXX"
TWO_ROWS_OF_O = "a a a a Space a a Space Space d d Space d d d d Space"


def test_marathon_shows_five_previews_the_level_and_a_running_clock(visit, server):
    player = visit(server.url)
    player.click("Marathon")
    player.expect_playing()
    page = player.page
    expect(page.locator("#next")).to_have_accessible_name(re.compile(r"pieces: (\w, ){4}\w$"))
    expect(page.locator("#level")).to_have_text("1")
    player.press("Space")
    expect(page.locator("#time")).not_to_have_text("0:00.0")
    expect(page.locator("#own-figures td").first).not_to_have_text("0.00")


def test_the_sprint_button_asks_for_40_rows(visit, server):
    player = visit(server.url)
    player.click("40-line Sprint")
    player.expect_playing()
    assert "rules=srs&goal=40" in player.sockets[0].url


def test_a_t_spin_triple(play):
    player = play(f"rules=srs&tiles=T&board={TRIPLE_SLOT}")
    player.press("i " + "s " * 16 + "a a x")
    expect(player.page.locator("#debug")).to_contain_text("Facing 1")
    player.stop_clock()
    player.press("Space")
    expect(player.page.locator("#callout")).to_have_text("T-spin Triple")
    expect(player.page.locator("#score, #rows")).to_have_text(["1,616", "3"])
    player.page.clock.run_for(1500)
    expect(player.page.locator("#callout")).to_be_empty()


def test_hold_works_once_for_each_piece(play):
    player = play("rules=srs&tiles=OIT")
    hold = player.page.locator("#hold")
    player.press("c c")
    player.expect_board(top=["...IIII..."], bottom=["...iiii..."])
    player.expect_equal(lambda: hold.evaluate(READ_CANVAS, 4), [".OO.", ".OO."])
    expect(hold).to_have_css("opacity", "0.4")
    player.press("Space Shift")
    expect(hold).to_have_accessible_name("Held piece: T")
    player.expect_equal(lambda: player.board()[0], "....OO....")


def test_the_rows_above_the_board_show_the_live_piece_and_fixed_cells(play):
    player = play(f"rules=srs&tiles=OT&board={'/'.join(['XX........'] * 19)}")
    player.expect_equal(lambda: player.board("#above"), ["..........", "....OO...."])
    player.press("a a a a Space")
    player.expect_equal(lambda: player.board("#above"), ["..........", "OO..T....."])


def test_a_sprint_counts_its_rows_up_to_the_goal(play):
    player = play("rules=srs&goal=4&tiles=O")
    for rows in [0, 2]:
        expect(player.page.locator("#rows")).to_have_text(f"{rows}/4")
        player.press(TWO_ROWS_OF_O)
    card = player.expect_card("Sprint finished")
    expect(card.locator("#result dd")).to_have_text([re.compile(r"^\d:\d\d\.\d{3}$")])


def test_only_a_faster_finished_sprint_sets_a_best(scripted):
    player, send = scripted("")
    player.click("40-line Sprint")
    first = {"id": "a", "live": [1, 0, 4, 0, 19], "facing": 0, "next": 1, "board": [0] * 20}
    endings = [
        ({"event": "finished", "ms": 61234}, "A new best!", ["1:01.234", "1:01.234"]),
        ({"event": "finished", "ms": 70000}, "", ["1:10.000", "1:01.234"]),
        ({"event": "gameover", "lines": 12}, "", ["12 of 40", "1:01.234"]),
        ({"event": "finished", "ms": 59001}, "A new best!", ["0:59.001", "0:59.001"]),
    ]
    for socket, (ending, detail, figures) in enumerate(endings):
        send(first, socket)
        send(ending, socket)
        expect(player.page.locator("#result dd")).to_have_text(figures)
        expect(player.page.locator("#over-detail")).to_have_text(detail)
        player.press("Enter")
    player.page.reload()
    expect(player.page.locator("#sprint-40")).to_contain_text("Best 0:59.001")

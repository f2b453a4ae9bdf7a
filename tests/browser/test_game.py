"""From the start screen to game over, and round again."""

import re

import pytest
from playwright.sync_api import expect

from .player import READ_CANVAS

O_AT_TOP = ["....OO....", "....OO...."]
O_GHOST = ["....oo....", "....oo...."]


def test_the_start_screen_lists_the_keys_and_opens_no_game(visit, server):
    player = visit(server.url)
    card = player.expect_card("Tetris")
    expect(card.locator("dd")).to_have_text(
        ["←A", "→D", "↓S", "Space", "↑X", "Z", "V", "CShift", "P", "R", "M", "I", "HF1"]
    )
    player.press("Space ArrowLeft p r")
    player.expect_card("Tetris")
    assert player.sockets == []


@pytest.mark.parametrize("keys", ["Enter", "NumpadEnter", "Tab Enter", "Tab Space"])
def test_the_keyboard_starts_one_game(visit, server, keys):
    player = visit(server.url)
    player.press(keys)
    player.expect_playing()
    player.press("Enter ArrowLeft")
    player.expect_sent("left")
    assert len(player.sockets) == 1


def test_the_button_starts_a_game_in_which_pieces_fall(visit, server):
    player = visit(server.url)
    player.click("Classic Enter")
    player.expect_playing()

    def piece_has_left_the_top():
        top, *rest = player.board()
        return top == ".........." and any(cell.isupper() for cell in "".join(rest))

    player.expect_equal(piece_has_left_the_top, True)
    assert player.sent == []


def test_the_board_shows_fixed_cells_the_live_piece_and_its_ghost(play):
    player = play("tiles=T&board=OITLJSZ..Z")
    player.expect_board(
        top=["...TTT....", "....T....."],
        bottom=["...ttt....", "....t.....", "OITLJSZ..Z"],
    )


@pytest.mark.parametrize("shape", "OITLJSZ")
def test_each_orientation_is_drawn_on_the_cells_where_the_server_locks_it(play, shape):
    player = play(f"tiles={shape}")

    def fixed_cells():
        return [re.sub("[a-z]", ".", row) for row in player.board()[-4:]]

    for turns in range(4):
        # The reply to the pause follows those to the turns, so the last turn has arrived.
        player.press("ArrowUp " * turns + "p")
        player.expect_card("Paused")
        player.press("p")
        player.expect_playing()
        player.page.evaluate("new Promise(requestAnimationFrame)")
        ghost = [row.upper() for row in player.board()[-4:]]
        assert "".join(ghost).count(shape) == 4

        player.press("Space")
        player.expect_equal(fixed_cells, ghost)
        player.press("r r")
        player.expect_playing()


def test_the_next_piece_is_drawn(play):
    player = play("tiles=ITO")
    preview = player.page.locator("#next")
    expect(preview).to_have_accessible_name("Next piece: T")
    player.press("Space")
    expect(preview).to_have_accessible_name("Next piece: O")
    player.expect_equal(lambda: preview.evaluate(READ_CANVAS, 4), ["....", ".OO.", ".OO.", "...."])


def test_clearing_rows_adds_to_the_score_and_the_rows(play):
    player = play("tiles=O&board=JJJJ..JJJJ/JJJJ..JJJJ")
    totals = player.page.locator("#score, #rows")
    expect(totals).to_have_text(["0", "0"])
    player.press("Space")
    expect(totals).to_have_text(["300", "2"])
    player.expect_board(top=O_AT_TOP, bottom=O_GHOST)


def test_game_over_gives_the_result_and_enter_plays_again(play):
    player = play("tiles=O&board=JJJJ..JJJJ/JJJJ..JJJJ")
    loaded = player.page.evaluate("performance.timeOrigin")
    for _ in range(2):
        player.press("Space " * 11)
        card = player.expect_card("Game over")
        expect(card.locator("dt")).to_have_text(
            ["Score", "Rows", "Time", "Pieces/s", "Attack/min", "Keys/piece"]
        )
        expect(card.locator("dd")).to_contain_text(["300", "2"])
        player.press("Enter")
        player.expect_playing()
        expect(player.page.locator("#score, #rows")).to_have_text(["0", "0"])
        player.expect_board(top=O_AT_TOP, bottom=["JJJJooJJJJ", "JJJJooJJJJ"])

    player.press("ArrowLeft ArrowRight")
    player.expect_sent("drop " * 22 + "left right")
    player.expect_equal(lambda: [s.is_closed() for s in player.sockets], [True, True, False])
    assert player.page.evaluate("performance.timeOrigin") == loaded


def test_a_board_with_no_room_is_game_over_at_once(visit, server):
    player = visit(f"{server.url}/?board={'/'.join(['XXXXXXXXX.'] * 20)}")
    player.expect_card("Game over")


def test_the_debug_overlay_follows_the_live_piece(play):
    player = play("tiles=T")
    overlay = player.page.locator("#debug")
    expect(overlay).to_be_hidden()
    player.press("i")
    expect(overlay).to_be_visible()
    expect(overlay).to_contain_text("Shape T (3) Orientation 0 X 4 Y 1 Drop 18 Round trip")
    player.press("ArrowLeft ArrowUp")
    expect(overlay).to_have_text(
        re.compile(r"Orientation 1\sX 3  Y 2\sDrop 17\sRound trip [\d.]+ ms")
    )
    player.press("i")
    expect(overlay).to_be_hidden()


def test_r_restarts_a_long_game_at_its_second_press_and_a_sprint_at_once(play, server):
    # The server would correct a timed page whose clock is moved by hand.
    player = play("tiles=O&timed=off")
    question = player.page.locator("#restart-question")
    player.stop_clock()
    player.press("r Space")
    expect(question).to_have_text("Press again to restart")
    player.page.clock.run_for(1000)
    player.expect_sent("drop")
    player.press("r")
    player.page.clock.resume()
    player.expect_equal(lambda: [s.is_closed() for s in player.sockets], [True, False])
    player.expect_board(top=O_AT_TOP, bottom=O_GHOST)
    expect(question).to_be_empty()

    player.page.goto(f"{server.url}/?rules=srs&goal=40")
    player.expect_playing()
    player.press("r")
    player.expect_equal(lambda: len(player.sockets), 4)


def test_a_pause_hides_every_piece(play):
    player = play("rules=srs&tiles=O&board=JJJJ..JJJJ")

    def blank_canvases():
        canvases = {"#board": 10, "#above": 10, "#next": 4, "#hold": 4}
        locate = player.page.locator
        drawn = [locate(name).evaluate(READ_CANVAS, width) for name, width in canvases.items()]
        return [set("".join(rows)) == {"."} for rows in drawn]

    player.press("c p")
    player.expect_equal(blank_canvases, [True] * 4)
    player.press("p")
    player.expect_equal(blank_canvases, [False] * 4)

"""Thumbs on a phone."""

import pytest
from playwright.sync_api import expect

from .player import PHONE

# The browser hands a tap to the page in its own time. A stopped clock stamps an event when
# its time is first read, so that must be now.
RECORD_TAPS = """
window.seen = [];
for (const type of ["pointerup", "click"]) {
  addEventListener(type, (event) => seen.push(type, event.timeStamp), true);
}
"""


class Fingers:
    def __init__(self, page):
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        # The page reads an event's own time, so a busy machine cannot turn a flick into a drag.
        self.time = page.evaluate("Date.now()") / 1000

    def centre(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def on(self, move):
        return self.centre(f"[data-move={move}]")

    def touch(self, kind, *points):
        self.time += 0.03
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": fingers, "timestamp": self.time}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def stroke(self, first, *rest):
        self.touch("Start", first)
        for point in rest:
            self.touch("Move", point)
        self.touch("End")


@pytest.fixture
def player(play):
    return play("rules=srs&tiles=T", **PHONE)


def test_each_button_sends_its_move_once(player):
    fingers = Fingers(player.page)
    moves = "left right down cw ccw flip hold drop"
    for move in moves.split():
        fingers.stroke(fingers.on(move))
    player.expect_sent(moves)


def test_one_thumb_repeats_while_the_other_turns(play):
    player = play("rules=srs&tiles=T&timed=off", **PHONE)
    fingers = Fingers(player.page)
    left, turn = fingers.on("left"), fingers.on("cw")
    player.stop_clock()
    fingers.touch("Start", left)
    fingers.touch("Start", left, turn)
    player.expect_sent("left cw")
    player.page.clock.run_for(1040)
    fingers.touch("End")
    player.page.clock.run_for(1000)
    player.press("z")
    player.expect_sent("left cw left left ccw")


def test_a_thumb_slides_between_directions_but_not_onto_the_drop(player):
    fingers = Fingers(player.page)
    fingers.stroke(fingers.on("left"), fingers.on("right"), fingers.on("drop"))
    player.press("z")
    player.expect_sent("left right ccw")


def test_gestures_on_the_board_play_and_neither_zoom_nor_scroll(player):
    fingers = Fingers(player.page)
    x, y = fingers.centre("#board")
    cell = player.page.locator("#board").bounding_box()["width"] / 10
    fingers.stroke((x, y))
    fingers.stroke((x, y))
    fingers.stroke((x, y), (x - 2.5 * cell, y))
    fingers.stroke((x, y), (x, y - 5 * cell))
    fingers.stroke((x, y), (x, y + 5 * cell))
    player.expect_sent("cw cw left left hold drop")

    fingers.touch("Start", (x - 10, y), (x + 10, y))
    for spread in [30, 60, 100]:
        fingers.touch("Move", (x - spread, y), (x + spread, y))
    fingers.touch("End")
    assert player.page.evaluate("[visualViewport.scale, scrollX, scrollY]") == [1, 0, 0]


def test_taps_that_go_on_after_the_game_press_nothing_until_the_thumb_rests(scripted):
    player, send = scripted("tiles=O", before=RECORD_TAPS, **PHONE)
    first = {"live": [1, 0, 4, 1, 18], "next": 1, "board": [0] * 20}
    fingers = Fingers(player.page)
    send(first)
    send({"event": "gameover"})
    player.expect_card("Game over")
    menu = fingers.centre("#over .leave")
    player.press("Enter")
    send(first, 1)
    player.expect_playing()

    def tap_after(ms, last_event):
        player.page.clock.run_for(ms)
        fingers.time += ms / 1000
        fingers.stroke(menu)
        player.expect_equal(lambda: last_event in player.page.evaluate("seen.splice(0)"), True)

    player.stop_clock()
    tap_after(0, "pointerup")
    send({"event": "gameover"}, 1)
    for ms in [500, 500, 500, 500, 1000]:
        player.expect_card("Game over")
        tap_after(ms, "click")
    player.expect_card("Tetris")


def test_a_stroke_may_start_above_the_board(player):
    fingers = Fingers(player.page)
    x, _ = fingers.centre("#board")
    fingers.stroke((x, 5), (x, 200))
    player.expect_sent("drop")


def test_a_drag_ends_with_its_piece(player):
    fingers = Fingers(player.page)
    x, y = fingers.centre("#board")
    fingers.touch("Start", (x, y))
    player.press("Space")
    player.expect_equal(lambda: player.has_fixed_cells("#board"), True)
    fingers.time += 1
    fingers.touch("Move", (x, y + 100))
    fingers.touch("End")
    player.press("z")
    player.expect_sent("drop ccw")


def test_pause_takes_a_tap_while_a_thumb_is_on_the_pad(player):
    fingers = Fingers(player.page)
    thumb = fingers.on("cw")
    fingers.touch("Start", thumb)
    fingers.touch("Start", thumb, fingers.centre("#pause"))
    fingers.touch("End")
    player.expect_card("Paused")


def test_the_first_tap_counts_after_a_game_that_flicks_ended(play):
    player = play(f"tiles=O&board={'/'.join(['XXXXXXXXX.'] * 17)}", **PHONE)
    fingers = Fingers(player.page)
    x, _ = fingers.centre("#board")
    fingers.stroke(*[(x, y) for y in range(100, 700, 140)])
    player.expect_card("Game over")
    again = "#over .confirm"
    expect(player.page.locator(again)).to_have_css("pointer-events", "auto")
    fingers.stroke(fingers.centre(again))
    player.expect_playing()


def test_gestures_are_explained_in_the_first_game_only(player):
    hint = player.page.locator("#gesture-hint")
    expect(hint).to_contain_text("Flick down")
    expect(hint).to_be_visible()
    player.page.reload()
    player.click("Resume")
    player.expect_playing()
    expect(hint).to_be_hidden()

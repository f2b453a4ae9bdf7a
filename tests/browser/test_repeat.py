"""The page's own auto-repeat, on a stopped clock, under which only a thin client sends its keys.

A last key shows that no other came before it.
"""

import pytest

DEFAULTS = None


@pytest.fixture
def player(play):
    player = play("tiles=O&timed=off", settings=DEFAULTS)
    player.stop_clock()
    return player


def test_a_held_direction_repeats_after_167_ms_every_33_ms(player):
    player.page.keyboard.down("ArrowLeft")
    for ms in [166, 1, 66]:
        player.page.clock.run_for(ms)
        player.press("x")
    player.page.keyboard.up("ArrowLeft")
    player.page.clock.run_for(500)
    player.press("z")
    player.expect_sent("left cw left cw left left cw ccw")


def test_the_later_direction_wins_and_the_other_resumes(player):
    player.page.keyboard.down("ArrowLeft")
    player.page.keyboard.down("ArrowRight")
    player.page.clock.run_for(210)
    player.page.keyboard.up("ArrowRight")
    player.page.clock.run_for(210)
    player.press("z")
    player.expect_sent("left right right right left left ccw")


def test_losing_the_focus_releases_every_key(player):
    player.page.keyboard.down("ArrowLeft")
    player.page.keyboard.down("ArrowDown")
    player.page.evaluate("dispatchEvent(new Event('blur'))")
    player.page.clock.run_for(1000)
    player.press("z")
    player.expect_sent("left down ccw")


def test_a_rate_of_0_takes_each_piece_straight_to_the_wall(play):
    player = play("tiles=O", settings={"rate": 0})
    player.page.keyboard.down("ArrowLeft")
    player.expect_board(top=["OO........"] * 2, bottom=["oo........"] * 2)
    player.press("Space")
    player.expect_board(top=["OO........"] * 2, bottom=["oo........"] * 2 + ["OO........"] * 2)


def test_a_held_soft_drop_leaves_the_next_classic_piece_at_the_top(play):
    player = play("tiles=O&timed=off", settings={"softDrop": 1})
    player.page.keyboard.down("ArrowDown")
    player.expect_board(top=["....OO...."] * 2, bottom=["....oo...."] * 2 + ["....OO...."] * 2)
    player.stop_clock()
    player.page.clock.run_for(1000)
    player.press("z")
    player.expect_sent("down " * 19 + "ccw")


def test_a_key_is_sent_in_its_own_event_and_its_reply_drawn_in_the_next_frame(player):
    player.press("i ArrowLeft")
    player.expect_equal(lambda: "X 3" in player.page.locator("#debug").inner_text(), True)
    player.page.clock.run_for(16)
    assert player.board()[0] == "...OO....."

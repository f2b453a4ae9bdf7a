"""Playing without a mouse, with a gamepad, without colour, without motion and without sound."""

import pytest
from playwright.sync_api import expect

A, B, LB, START, UP, DOWN, LEFT = 0, 1, 4, 9, 12, 13, 14

GAMEPAD = """
window.gamepad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
window.gamepad.mapping = "standard";
navigator.getGamepads = () => [null, window.gamepad];
"""
TAP = """async (button) => {
  for (const pressed of [true, false]) {
    gamepad.buttons[button].pressed = pressed;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  }
}"""

COUNT_NOTES_AND_ANIMATIONS = """
window.counts = { notes: 0, animations: 0 };
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) { counts.notes++; start.call(this, when); };
const { animate } = Element.prototype;
Element.prototype.animate = function (...args) {
  counts.animations++;
  return animate.apply(this, args);
};
"""

# Where each of the bottom row's first seven cells is much darker than at its brightest.
PATTERNS = """(canvas) => {
  const size = canvas.width / 10;
  return Array.from({ length: 7 }, (_, x) => {
    const box = [x + 0.15, 19.15, 0.7, 0.7].map((cells) => Math.round(cells * size));
    const { data } = canvas.getContext("2d").getImageData(...box);
    const greens = [...data].filter((_, index) => index % 4 === 1);
    return greens.map((green) => +(green < Math.max(...greens) / 2)).join("");
  });
}"""


def test_the_menu_and_the_settings_work_by_keyboard_alone(visit, server):
    player = visit(server.url)
    focused = player.page.locator(":focus")
    player.press("Tab " * 6 + "ArrowRight")
    expect(player.page.get_by_label("Modern (SRS)")).to_be_checked()
    player.press("Tab " * 12 + "Enter")
    expect(player.page.get_by_role("dialog", name="Settings")).to_be_visible()
    player.press("Tab " * 8 + "Space " + "Tab " * 10 + "Enter q")
    expect(player.page.get_by_label("Colour-blind palette")).to_be_checked()
    expect(focused).to_have_accessible_name("Move left, key 1: Q")
    player.press("Escape")
    player.press("Tab " * 13 + "Space")
    player.expect_card("Waiting for an opponent")
    assert "room=anyone&rules=srs" in player.sockets[0].url


def test_a_gamepad_chooses_a_mode_plays_and_pauses(visit, server):
    player = visit(server.url, before=GAMEPAD)
    player.expect_card("Tetris")

    def tap(*buttons):
        for button in buttons:
            player.page.evaluate(TAP, button)

    player.page.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    tap(DOWN, DOWN, A)
    player.expect_playing()
    assert "rules=srs" in player.sockets[0].url
    tap(LEFT, A, B, LB, UP, START)
    player.expect_card("Paused")
    tap(START)
    player.expect_playing()
    player.expect_sent("left ccw cw hold drop pause resume")

    player.page.evaluate("gamepad.axes[0] = 1")
    player.expect_equal(lambda: player.sent[7:9], ["right", "right"])


def test_a_gamepads_button_is_rebound_and_kept(visit, server):
    player = visit(server.url, before=GAMEPAD)
    connect = "dispatchEvent(new Event('gamepadconnected'))"
    player.click("Settings")
    player.page.evaluate(connect)
    player.click("Hard drop, gamepad")
    player.page.evaluate(TAP, B)
    expect(player.page.locator("#key-status")).to_contain_text("no longer “Turn right”")

    player.page.goto(f"{server.url}/?tiles=O")
    player.expect_playing()
    player.page.evaluate(connect)
    player.page.evaluate(TAP, B)
    player.expect_sent("drop")


@pytest.mark.parametrize(("colour_blind", "patterns"), [(False, 1), (True, 7)])
def test_the_colour_blind_palette_gives_each_shape_a_pattern(play, colour_blind, patterns):
    player = play("tiles=O&board=OITLJSZ...", settings={"colourBlind": colour_blind})
    player.expect_equal(lambda: "o" in player.board()[18], True)
    assert len(set(player.page.locator("#board").evaluate(PATTERNS))) == patterns


@pytest.mark.parametrize(("motion", "flashes"), [("no-preference", 2), ("reduce", 0)])
def test_a_clear_is_named_and_moves_only_if_motion_is_welcome(play, motion, flashes):
    query = "tiles=O&board=JJJJ..JJJJ/JJJJ..JJJJ"
    player = play(query, before=COUNT_NOTES_AND_ANIMATIONS, reduced_motion=motion)
    player.stop_clock()
    player.press("Space")
    words = player.page.locator("#callout p")
    expect(words).to_have_text("Double")
    expect(words).to_have_css("animation-name", "pop" if flashes else "none")
    assert player.page.evaluate("counts.animations") == flashes


def test_moves_make_a_sound_until_it_is_muted(play):
    player = play("tiles=O&board=JJJJJJJJJ.", before=COUNT_NOTES_AND_ANIMATIONS, sound=True)

    def notes_after(keys):
        player.press(keys)
        return player.page.evaluate("counts.notes")

    player.expect_equal(lambda: notes_after("a d") > 0, True)
    notes = notes_after("m")
    expect(player.page.locator("#mute")).to_have_text("Unmute")
    player.press("Space")
    player.expect_equal(lambda: player.board()[18], "....OO....")
    assert notes_after("") == notes

"""Every screen fits the window, and the board is sharp and legible."""

import pytest
from playwright.sync_api import expect

WINDOWS = [
    (320, 454, True),
    (320, 568, True),
    (390, 844, True),
    (568, 320, True),
    (1024, 768, True),
    (683, 600, False),
    (1920, 1080, False),
]

OVERLAPPING = """() => {
  const parts = [...document.querySelectorAll(".help, .column, #well, .rival, .thumb, .debug")];
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  return parts.flatMap((a, index) => parts.slice(index + 1)
    .filter((b) => meet(a.getBoundingClientRect(), b.getBoundingClientRect()))
    .map((b) => [a.className, b.className]));
}"""

OUTSIDE_THE_WINDOW = """() => [...document.body.querySelectorAll("*")]
  .filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  })
  .map((element) => element.cloneNode().outerHTML)"""

PIXEL = """(canvas, [x, y]) => {
  const size = canvas.width / 10;
  return [...canvas.getContext("2d").getImageData(x * size, y * size, 1, 1).data.slice(0, 3)];
}"""


FIRST = {"id": "a", "live": [3, 2, 4, 0, 19], "next": 2, "board": [0] * 20, "score": 1234567}
MODERN = {**FIRST, "facing": 0, "queue": [2, 4, 5, 6, 7], "hold": 1, "lines": 123, "level": 13}


@pytest.mark.parametrize(("width", "height", "touch"), WINDOWS)
def test_every_screen_fits(scripted, width, height, touch):
    viewport = {"width": width, "height": height}
    player, send = scripted("rules=srs&room=r", viewport=viewport, has_touch=touch)

    def expect_fit(heading=None):
        if heading:
            player.expect_card(heading)
        else:
            player.expect_playing()
            assert player.page.evaluate(OVERLAPPING) == []
        assert player.page.evaluate(OUTSIDE_THE_WINDOW) == []

    send({"waiting": True})
    expect_fit("Waiting for your friend")
    send({"countdown": 3})
    expect_fit("Get ready")
    for message in [MODERN, {"other": MODERN}, {"incoming": 25}]:
        send(message)
    expect_fit()
    send({"event": "aborted"})
    expect_fit("Match aborted")
    player.press("Escape")
    expect_fit("Tetris")

    for socket, mode, first in [(1, "Marathon", MODERN), (2, "Classic", FIRST)]:
        player.click(mode)
        send(first, socket)
        expect_fit()
        player.press("p")
        expect_fit("Paused")
        send({**first, "event": "gameover"}, socket)
        expect_fit("Game over")
        player.press("Escape")


@pytest.mark.parametrize(("width", "height"), [(390, 844), (683, 600), (1024, 768), (1440, 800)])
def test_help_and_the_debug_overlay_fit_with_long_key_names(play, width, height):
    keys = {"hold": ["CapsLock", "PageDown"], "drop": ["NumpadSubtract", "BracketRight"]}
    viewport = {"width": width, "height": height}
    player = play("rules=srs&tiles=T", viewport=viewport, settings={"keys": keys})
    player.press("i")
    expect(player.page.locator("#debug")).to_be_visible()
    assert player.page.evaluate(OVERLAPPING) == []
    assert player.page.evaluate(OUTSIDE_THE_WINDOW) == []

    player.press("h")
    expect(player.page.locator("#help dd[data-action=hold]")).to_be_in_viewport(ratio=1)
    assert player.page.evaluate(OUTSIDE_THE_WINDOW) == []
    player.press("h")
    expect(player.page.locator("#help")).to_be_hidden()
    player.expect_card("Paused")


def test_a_refusal_fits_a_small_phone(visit, server):
    for width, height in [(320, 568), (568, 320)]:
        viewport = {"width": width, "height": height}
        player = visit(f"{server.url}/?tiles=Q", viewport=viewport, has_touch=True)
        player.expect_card("This game cannot start")
        assert player.page.evaluate(OUTSIDE_THE_WINDOW) == []


def test_the_board_has_a_pixel_for_each_of_the_screens_at_any_size(play):
    player = play("tiles=O", device_scale_factor=3)
    board = player.page.locator("#board")
    for width, height in [(320, 568), (900, 700)]:
        player.page.set_viewport_size({"width": width, "height": height})
        player.expect_equal(
            lambda: board.evaluate("(c) => [c.width / c.clientWidth, c.height / c.clientHeight]"),
            [3, 3],
        )
        player.expect_board(top=["....OO...."] * 2, bottom=["....oo...."] * 2)


def luminance(colour):
    """Relative luminance, as WCAG defines it."""
    channels = [value / 255 for value in colour]
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


@pytest.mark.parametrize("colour_blind", [False, True])
def test_every_ghost_stands_out_from_the_empty_board(scripted, colour_blind):
    player, send = scripted("seed=1", settings={"colourBlind": colour_blind})
    board = player.page.locator("#board")
    for code, shape in enumerate("oitljsz", start=1):
        send({**FIRST, "live": [code, 0, 4, 3, 16]})
        player.expect_equal(lambda shape=shape: shape in player.board()[19], True)
        outline = board.evaluate(PIXEL, [player.board()[19].index(shape), 19.5])
        empty = board.evaluate(PIXEL, [0.5, 19.5])
        assert (luminance(outline) + 0.05) / (luminance(empty) + 0.05) >= 3

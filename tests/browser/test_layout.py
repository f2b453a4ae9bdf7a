"""Every screen fits the window, and the board is sharp and legible."""

import pytest

WINDOWS = [(320, 568), (390, 844), (568, 320), (840, 600), (1920, 1080)]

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


@pytest.mark.parametrize(("width", "height"), WINDOWS)
def test_every_screen_fits(visit, serve, width, height):
    server = serve("--tiles", "I")
    # A touch screen is the harder case: its start card has one more line.
    player = visit(server.url, viewport={"width": width, "height": height}, has_touch=True)

    def expect_fit(heading):
        player.expect_card(heading)
        assert player.page.evaluate(OUTSIDE_THE_WINDOW) == []

    expect_fit("Tetris")
    player.press("Enter")
    player.expect_playing()
    player.press("i p")
    expect_fit("Paused")
    player.press("p " + "Space " * 5)
    expect_fit("Game over")
    player.page.goto(f"{server.url}/?tiles=Q")
    expect_fit("This game cannot start")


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


@pytest.mark.parametrize("shape", "OITLJSZ")
def test_the_ghost_stands_out_from_the_empty_board(play, shape):
    player = play(f"tiles={shape}")
    player.expect_equal(lambda: shape.lower() in player.board()[19], True)
    board = player.page.locator("#board")
    outline = board.evaluate(PIXEL, [player.board()[19].index(shape.lower()), 19.5])
    empty = board.evaluate(PIXEL, [0.5, 19.5])
    assert (luminance(outline) + 0.05) / (luminance(empty) + 0.05) >= 3

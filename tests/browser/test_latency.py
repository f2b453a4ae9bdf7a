"""Distance from the server changes nothing about a solo game."""

from playwright.sync_api import expect

from .wire import Heard, corrections, expect_confirmed

pytest_plugins = ["browser.network"]

HANDLING = {"delay": 100, "rate": 40, "softDrop": 33}
# Each key, and how many milliseconds it is held. The arrows repeat, and stop short of the wall.
SCRIPT = [
    *[("ArrowLeft", 150), ("x", 200), ("Space", 50)],
    *[("ArrowRight", 150), ("ArrowDown", 120), ("z", 200), ("Space", 50)],
    *[("c", 100), ("ArrowLeft", 400), ("v", 300)],
]
# Five Os side by side clear two rows.
TWO_ROWS = "a a a a Space a a Space Space d d Space d d d d Space"


def play_script(visit, relay):
    """Returns the stamped keys, the board after them, and the server's view of the end."""
    player = visit("about:blank", settings=HANDLING)
    heard, page = Heard(player), player.page
    player.stop_clock()
    page.goto(f"{relay.url}/?rules=srs&seed=7&level=8")
    player.expect_playing()
    for key, ms in SCRIPT:
        page.keyboard.down(key)
        # The server does not believe a page whose clock runs ahead of its own.
        page.wait_for_timeout(ms)
        page.clock.run_for(ms)
        page.keyboard.up(key)
    board = player.board()
    player.top_out()
    page.clock.run_for(50)
    last = expect_confirmed(player, heard)
    assert corrections(player) == 0
    keys = [word for frame in player.frames for word in frame.split() if word[0] != "@"]
    return keys, board, [last[name] for name in ("board", "score", "at")]


def test_the_same_timed_keys_give_the_same_game_at_0_and_150_ms(visit, server, relay_to):
    near, far = (play_script(visit, relay_to(server.port, ms)) for ms in (0, 150))
    assert near == far
    assert near[0][:4] == ["left@0", "~left@100", "~left@140", "cw@150"]


def test_a_sprint_at_150_ms_finishes_with_the_time_that_the_server_confirms(
    visit, server, relay_to
):
    player = visit(f"{relay_to(server.port, 150).url}/?rules=srs&tiles=O&goal=4")
    player.expect_playing()
    heard = Heard(player)
    player.press(f"{TWO_ROWS} {TWO_ROWS}")
    card = player.expect_card("Sprint finished")
    minutes, ms = divmod(expect_confirmed(player, heard)["ms"], 60_000)
    expect(card.locator("#result dd").first).to_have_text(f"{minutes}:{ms / 1000:06.3f}")

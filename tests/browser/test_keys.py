"""Which presses reach the server. A test ends on a key that does, so silence needs no wait."""

RECORD_CLAIMED_KEYS = """
window.claimed = [];
addEventListener("load", () =>
  addEventListener("keydown", (event) => event.defaultPrevented && claimed.push(event.code)),
);
"""

AZERTY = """
navigator.keyboard.getLayoutMap = async () => new Map([["KeyA", "q"], ["KeyZ", "w"]]);
"""


def test_each_key_sends_its_move(play):
    player = play("tiles=T")
    player.press("ArrowLeft a ArrowRight d ArrowDown s ArrowUp x z c Space")
    player.expect_sent("left left right right down down cw cw ccw drop")


def test_keys_go_by_position_whatever_they_type(play):
    player = play("tiles=T")
    devtools = player.page.context.new_cdp_session(player.page)
    azerty = [("KeyQ", "a"), ("KeyA", "q"), ("KeyZ", "w")]
    russian = [("KeyD", "в")]
    caps_lock = [("KeyX", "X")]
    for code, key in azerty + russian + caps_lock:
        for kind in ["keyDown", "keyUp"]:
            devtools.send("Input.dispatchKeyEvent", {"type": kind, "code": code, "key": key})
    player.press("Shift+KeyS")
    player.expect_sent("left ccw right cw down")


def test_the_help_names_keys_as_the_layout_does(visit, server):
    player = visit(server.url, before=AZERTY)
    keys = player.expect_card("Tetris").locator("dd")
    player.expect_equal(
        lambda: keys.all_text_contents()[:6], ["←Q", "→D", "↓S", "Space", "↑X", "W"]
    )


def test_combinations_and_other_keys_stay_the_browsers(play):
    player = play("tiles=T", before=RECORD_CLAIMED_KEYS)
    for modifier in ["Control", "Alt", "Meta"]:
        player.press(f"{modifier}+a {modifier}+ArrowDown {modifier}+z")
    player.press("q ArrowRight")
    player.expect_sent("right")
    assert player.page.evaluate("claimed") == ["ArrowRight"]


def test_game_keys_do_not_scroll_a_window_that_is_too_small(play):
    player = play("tiles=T", before=RECORD_CLAIMED_KEYS, viewport={"width": 320, "height": 150})
    assert player.page.evaluate("document.documentElement.scrollHeight > innerHeight")
    player.press("ArrowDown")
    player.hold("Space", repeats=2)
    player.expect_sent("down drop")
    assert player.page.evaluate("claimed") == ["ArrowDown", "Space", "Space", "Space"]
    assert player.page.evaluate("scrollY") == 0


def test_the_systems_own_repeat_is_ignored(play):
    player = play("tiles=T")
    for key in ["Space", "ArrowUp", "ArrowLeft", "ArrowRight", "ArrowDown"]:
        player.hold(key, repeats=1)
        player.page.keyboard.up(key)
    player.press("Space z")
    player.expect_sent("drop cw left right down drop ccw")


def test_space_does_not_restart_a_lost_game(visit, serve):
    player = visit(serve("--tiles", "I").url)
    for games, button in enumerate(["Classic Enter", "Play again"], start=1):
        player.click(button)
        player.expect_playing()
        player.press("Space " * 4)
        player.page.keyboard.down("Space")
        player.expect_card("Game over")

        player.hold("Space", repeats=3)
        player.page.keyboard.up("Space")
        player.press("Space")
        player.expect_card("Game over")
        assert len(player.sockets) == games


def test_the_half_turn_has_a_key_and_the_two_shifts_can_differ(play):
    player = play("rules=srs&tiles=T", settings={"keys": {"ccw": ["ShiftLeft"]}})
    player.press("v ShiftLeft ShiftRight")
    player.expect_sent("flip ccw hold")


def test_only_the_bound_side_of_control_is_the_games(play):
    player = play("tiles=T", settings={"keys": {"ccw": ["ControlLeft"]}})
    player.press("ControlRight+x ControlLeft+x")
    player.expect_sent("ccw cw")

"""Changing the settings, keeping them, and playing on when they cannot be kept."""

import pytest
from playwright.sync_api import expect

NEWER = '{"version":2,"settings":"unknown"}'
BARRED = """
Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied"); } });
"""


def rebind(player, slot, key):
    player.click(slot)
    player.press(key)


def test_settings_outlast_a_reload(visit, server):
    player = visit(server.url, settings=None)
    page = player.page
    times = page.locator("#settings [type=number]")
    player.click("Settings")
    assert [field.input_value() for field in times.all()] == ["167", "33", "33", "0", "120"]
    for field, typed in zip(times.all(), ["99999", "0", "", "17", "-5"], strict=True):
        field.fill(typed)
    page.get_by_label("Colour-blind palette").check()
    rebind(player, "Hard drop, key 1", "j")

    page.reload()
    player.click("Settings")
    assert [field.input_value() for field in times.all()] == ["1000", "0", "33", "17", "0"]
    expect(page.get_by_label("Colour-blind palette")).to_be_checked()
    expect(page.get_by_label("Hard drop, key 1")).to_have_text("J")
    player.click("Restore the defaults")
    assert [field.input_value() for field in times.all()] == ["167", "33", "33", "0", "120"]
    expect(page.get_by_label("Hard drop, key 1")).to_have_text("Space")


def test_keys_are_rebound_in_the_middle_of_a_game(play):
    player = play("tiles=T")
    player.press("Escape")
    player.click("Settings")
    rebind(player, "Turn right, key 1", "Space")
    expect(player.page.locator("#key-status")).to_contain_text("and ↑ is “Hard drop”")
    rebind(player, "Hard drop, key 1", "Enter")
    expect(player.page.locator("#key-status")).to_contain_text("reserved")
    player.press("j")
    rebind(player, "Turn left, key 1", "Control")
    rebind(player, "Move left, key 2", "Delete")
    rebind(player, "Move right, key 1", "Escape")
    player.click("Done")
    player.click("Resume")
    player.expect_playing()
    player.press("ArrowUp z a Space j Control+ArrowRight")
    player.expect_sent("pause resume cw drop ccw right")
    expect(player.page.locator(".help dd[data-action=drop]")).to_have_text("J")


def test_the_end_screen_gives_the_score_beside_the_best(visit, serve):
    player = visit(serve("--tiles", "O").url)
    for keys, figures in [
        ("a a a a Space a a Space Space d d Space d d d d Space", "300"),
        ("", "0"),
    ]:
        player.press("Enter")
        player.expect_playing()
        player.press(keys)
        player.top_out()
        expect(player.page.locator("#result dd")).to_have_text([figures, "300"])
    expect(player.page.locator("#announcer")).to_have_text("Game over. Score 0. Best 300.")


def test_an_arranged_game_sets_no_best(play):
    player = play("tiles=O&board=JJJJ..JJJJ", settings=None)
    player.top_out()
    expect(player.page.locator("#result dd")).to_have_text(["100"])
    assert not player.page.evaluate("JSON.parse(localStorage.tetris ?? '{}').bests")


@pytest.mark.parametrize(
    ("before", "notice"),
    [
        ("localStorage.tetris = '{oops';", ""),
        (f"localStorage.tetris = '{NEWER}';", "A newer version"),
        (BARRED, "not saving"),
    ],
    ids=["damaged", "newer", "barred"],
)
def test_bad_storage_never_stops_a_game(visit, server, before, notice):
    player = visit(server.url, before=f"if (location.host) {{ {before} }}", settings=None)
    player.click("Settings")
    rebind(player, "Hard drop, key 1", "j")
    trouble = player.page.locator("#storage-trouble").inner_text()
    assert notice in trouble if notice else trouble == ""
    player.click("Done")
    player.click("Classic")
    player.expect_playing()
    player.press("j")
    player.expect_sent("drop")
    if "newer" in notice:
        assert player.page.evaluate("localStorage.tetris") == NEWER


def test_the_warning_about_a_taken_key_is_in_view(visit, server):
    player = visit(server.url, viewport={"width": 683, "height": 400})
    player.click("Settings")
    rebind(player, "Move left, key 1", "x")
    warning = player.page.get_by_text("no longer “Turn right”")
    expect(warning).to_be_in_viewport(ratio=1)

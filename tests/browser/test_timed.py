"""The page on its own engine: when it is a thin client instead, and how a solo game starts."""

import re

import pytest
from playwright.sync_api import expect

TWO_ROWS = "a a a a Space a a Space Space d d Space d d d d Space"
OTHER_VERSION = """
const append = URLSearchParams.prototype.append;
URLSearchParams.prototype.append = function (name, value) {
  append.call(this, name, name === "engine" ? "0123456789abcdef" : value);
};
"""


@pytest.mark.parametrize(
    ("query", "before", "words", "frame"),
    [
        ("", "", "Timed", r"left@\d+ @\d+"),
        ("timed=off", "", "Thin: as the link asks", "left"),
        ("extras=off", "", "Thin: as the link asks", "left"),
        ("timed=on", "delete window.WebAssembly;", "Thin: engine not loaded", "left"),
        ("", OTHER_VERSION, "Thin: engine is outdated", "left"),
    ],
    ids=["timed", "timed=off", "extras=off", "no engine", "other engine"],
)
def test_the_overlay_says_which_client_plays(play, query, before, words, frame):
    player = play(f"tiles=O&{query}", before=before)
    player.press("i ArrowLeft")
    expect(player.page.locator("#debug")).to_contain_text(words)
    player.press("i")
    player.expect_board(top=["...OO....."] * 2, bottom=["...oo....."] * 2)
    player.expect_sent("left")
    assert any(re.fullmatch(frame, sent) for sent in player.frames)


def test_a_paused_sprint_sets_no_best_and_says_why(play, server):
    player = play("rules=srs")
    # A game with its own tiles sets no best, so they are added where the page cannot see them.
    player.page.add_init_script("""
      window.WebSocket = class extends WebSocket {
        constructor(url) { super(`${url}&tiles=O&gravity=off`); }
      };""")
    player.page.goto(f"{server.url}/?rules=srs&goal=2")
    for pause, detail in [("p p", "A game that was paused sets no best."), ("", "A new best!")]:
        player.expect_playing()
        player.press(f"{pause} {TWO_ROWS}")
        expect(player.expect_card("Sprint finished")).to_contain_text(detail)
        assert ("sprint-2" in player.page.evaluate("localStorage.tetris")) == (not pause)
        player.press("Enter")


def test_restart_says_ready_and_held_keys_act_on_the_first_piece(play):
    player = play("rules=srs&goal=40&tiles=I", settings={"delay": 100, "rate": 0})
    player.page.keyboard.down("ArrowLeft")
    player.page.keyboard.down("x")
    press_and_look = """() => {
      dispatchEvent(new KeyboardEvent("keydown", { code: "KeyR" }));
      return document.querySelector(".screen:not([hidden]) h2").textContent;
    }"""
    assert player.page.evaluate(press_and_look) == "Ready"
    player.expect_playing()
    player.expect_board(top=["I........."] * 3, bottom=["i........."] * 4)
    assert len(player.sockets) == 2

"""What the server tells a page, to compare with what that page shows."""

import json
import re

from playwright.sync_api import expect


class Heard:
    """The messages that a page gets from now on, over all its sockets."""

    def __init__(self, player):
        self.player = player
        self.messages = []
        for socket in player.sockets:
            self._listen(socket)
        player.page.on("websocket", lambda socket: self._listen(socket))

    def _listen(self, socket):
        socket.on("framereceived", lambda text: self.messages.append(json.loads(text)))

    def own(self, key):
        return [message[key] for message in self.messages if key in message]

    def other(self, key):
        return [other[key] for other in self.own("other") if key in other]

    def ending(self):
        """Waits for the server's last message."""
        self.player.expect_equal(lambda: len(self.own("event")), 1)
        return next(message for message in self.messages if "event" in message)


def blocks_of(board):
    """The (x, y, letter) of each fixed cell of a message's `board`."""
    codes = ((x, y, row >> 3 * (9 - x) & 7) for y, row in enumerate(board) for x in range(10))
    return {(x, y, "OITLJSZ"[code - 1]) for x, y, code in codes if code}


def shows(player, board):
    """Whether the page draws these fixed cells, and at most a live piece besides."""
    rows = enumerate(player.board())
    drawn = {(x, y, cell) for y, row in rows for x, cell in enumerate(row) if cell.isupper()}
    return len(drawn ^ blocks_of(board)) <= 4


def corrections(player):
    """The count in the debug overlay, which only a timed page has."""
    overlay = player.page.locator("#debug")
    if overlay.is_hidden():
        player.press("i")
    return int(re.search(r"Corrections (\d+)", overlay.text_content())[1])


def expect_confirmed(player, heard):
    """The game has ended, and the server has the page's score and board."""
    last = heard.ending()
    expect(player.page.locator("#score")).to_have_text(f"{last['score']:,}")
    player.expect_equal(lambda: shows(player, last["board"]), True)
    expect(player.page.locator("#unverified")).to_be_empty()
    return last

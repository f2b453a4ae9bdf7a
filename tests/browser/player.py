"""One page as its player sees it: the cards, the pixels, and the keys that reach the server."""

import time

from playwright.sync_api import expect

PATIENCE_S = 20
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# For long games, whose frames cost less in a small window.
SMALL = {"viewport": {"width": 800, "height": 450}}

# A cell is a block if its middle has a shape's colour, and a ghost if only its left edge has.
READ_CANVAS = """async (canvas, columns) => {
  const entry = document.querySelector("link[rel=modulepreload]").href;
  const { colourOf } = await import(new URL("../draw/palette.js", entry));
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const size = width / columns;
  const letterAt = (x, y) => {
    const start = 4 * (Math.round(y * size) * width + Math.round(x * size));
    const hex = [...data.slice(start, start + 3)].map((n) => n.toString(16).padStart(2, "0"));
    return [..."OITLJSZ"].find((_, index) => colourOf(index + 1) === `#${hex.join("")}`);
  };
  const cell = (x, y) => letterAt(x + 0.5, y + 0.5) ?? letterAt(x, y + 0.5)?.toLowerCase() ?? ".";
  return Array.from({ length: Math.round(height / size) }, (_, y) =>
    Array.from({ length: columns }, (_, x) => cell(x, y)).join(""),
  );
}"""

# Headless Chromium counts every tab as visible.
HIDE_TAB = """
Object.defineProperty(document, "hidden", { value: true, configurable: true });
document.dispatchEvent(new Event("visibilitychange"));
"""
SHOW_TAB = """
delete document.hidden;
document.dispatchEvent(new Event("visibilitychange"));
"""


class Player:
    def __init__(self, page):
        self.page = page
        self.sockets = []
        self.frames = []
        self.sent = []
        page.on("websocket", lambda socket: self._record(socket))

    def note_requests(self):
        """The addresses that the page asks for from now on, as a list that grows."""
        addresses = []
        self.page.on("request", lambda request: addresses.append(request.url))
        return addresses

    def _record(self, socket):
        self.sockets.append(socket)
        socket.on("framesent", lambda frame: self._note(frame))

    def _note(self, frame):
        self.frames.append(frame)
        words = (word.partition("@")[0].removeprefix("~") for word in frame.split())
        self.sent.extend(key for key in words if key not in ("", "sync"))

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def hold(self, key, repeats):
        """Presses a key and repeats it as the system would, leaving it down."""
        for _ in range(1 + repeats):
            self.page.keyboard.down(key)

    def stop_clock(self):
        """From now on the page's timers and frames run only in `page.clock.run_for`."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def click(self, name):
        self.page.get_by_role("button", name=name).click()

    def board(self, canvas="#board"):
        """The board's pixels as text: a capital for a block, a small letter for the ghost."""
        return self.page.locator(canvas).evaluate(READ_CANVAS, 10)

    def has_fixed_cells(self, canvas):
        """Whether there are more blocks than the live piece has."""
        return sum(cell.isupper() for cell in "".join(self.board(canvas))) > 4

    def top_out(self):
        def drop_and_look():
            self.press("Space Space")
            return self.page.locator("#over").is_visible()

        self.expect_equal(drop_and_look, True)

    def expect_equal(self, read, wanted):
        """Polls here because Playwright's `wait_for_function` needs `eval`, which the CSP bars."""
        start = time.monotonic()
        while (found := read()) != wanted and (waited := time.monotonic() - start) < PATIENCE_S:
            # Looking takes CPU from what is waited for, so a long wait looks less often.
            self.page.wait_for_timeout(min(20 + 100 * waited, 200))
        assert found == wanted

    def expect_sent(self, keys):
        self.expect_equal(lambda: self.sent, keys.split())

    def expect_board(self, top=(), bottom=()):
        empty = [".........."] * (20 - len(top) - len(bottom))
        self.expect_equal(self.board, [*top, *empty, *bottom])

    def expect_card(self, heading):
        card = self.page.locator(".screen:visible")
        expect(card.get_by_role("heading", name=heading, exact=True)).to_be_visible()
        return card

    def expect_playing(self):
        expect(self.page.locator("#stage:not([inert])")).to_be_visible()
        expect(self.page.locator(".screen:visible")).to_have_count(0)

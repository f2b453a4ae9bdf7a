"""How long the page takes to draw a key.

From a key event's `timeStamp` to the end of the first frame's callbacks after which the canvas
differs, with keys at random points of a frame. The compositor and the display are not in it.
"""

import random

from playwright.sync_api import Page

from .browser import PLAYING, ROUND_TRIP_MS, distant_page, percentiles
from .model import Command, Figures, Settings

KEYS = 100
WARM_UP_KEYS = 4
# It reads a line through the ghost piece after each frame: a message that is posted in an
# animation callback arrives once all of that frame's callbacks have painted.
TIME_KEYS = """() => {
  const canvas = document.getElementById("board");
  const y = Math.round(canvas.height * 19.5 / 20);
  const line = () => canvas.getContext("2d").getImageData(0, y, canvas.width, 1).data.join();
  const frameEnd = () => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now());
    requestAnimationFrame(() => port2.postMessage(null));
  });
  const untilChanged = async (since) => {
    const before = line();
    while (performance.now() < since + 5000) {
      const end = await frameEnd();
      if (line() !== before) return end - since;
    }
    throw new Error("a key changed no pixel");
  };
  addEventListener("keydown", ({ timeStamp }) => { window.drawn = untilChanged(timeStamp); }, true);
}"""


def time_keys(page: Page, keys: int) -> list[float]:
    pauses = random.Random(0)
    samples = []
    page.evaluate(TIME_KEYS)
    for number in range(WARM_UP_KEYS + keys):
        # Keys must come at every point of a frame.
        page.wait_for_timeout(pauses.uniform(20, 53))
        page.keyboard.press("ArrowRight" if number % 2 else "ArrowLeft")
        samples.append(page.evaluate("drawn"))
    return samples[WARM_UP_KEYS:]


def at_distance(
    settings: Settings, command: Command, round_trip_ms: int, keys: int = KEYS
) -> Figures:
    with distant_page(settings, command, round_trip_ms) as (page, _):
        page.goto("/?tiles=O&gravity=off")
        page.wait_for_selector(PLAYING)
        return percentiles(f"pixel_{round_trip_ms}", time_keys(page, keys))


def key_to_pixel(settings: Settings, command: Command) -> Figures:
    return at_distance(settings, command, 0) | at_distance(settings, command, ROUND_TRIP_MS)

"""Clears rows under modern rules through the page's keys, whatever it is dealt."""

import time
from itertools import pairwise

# Each shape as it enters, in the box that it turns in.
BOXES = {
    "O": "## ##",
    "I": ".... #### .... ....",
    "T": ".#. ### ...",
    "L": "..# ### ...",
    "J": "#.. ### ...",
    "S": ".## ##. ...",
    "Z": "##. .## ...",
}
TURNS = ["", "x", "v", "z"]
# The players' board takes at most 12 pieces a second.
PIECE_S = 0.09
FULL = 0b11_1111_1111


def placements(shape):
    """Each way to drop a shape: its keys, and its cells as (column, height)."""
    box = BOXES[shape].split()
    size = len(box)
    cells = [(x, y) for y, row in enumerate(box) for x, mark in enumerate(row) if mark == "#"]
    for turn in TURNS:
        for step in range(-5, 6):
            placed = [(x + (10 - size) // 2 + step, -y) for x, y in cells]
            if all(0 <= x < 10 for x, _ in placed):
                yield f"{turn} {('a ' if step < 0 else 'd ') * abs(step)}Space", placed
        cells = [(size - 1 - y, x) for x, y in cells]


def drop(rows, cells):
    """The rows, as bits from the floor up, after the cells land; and how high they landed."""
    tops = [
        max((y + 1 for y, row in enumerate(rows) if row >> x & 1), default=0) for x in range(10)
    ]
    base = max(tops[x] - y for x, y in cells)
    after = [*rows, 0, 0, 0, 0]
    for x, y in cells:
        after[base + y] |= 1 << x
    return [row for row in after if row], base + sum(y for _, y in cells) / 4


def cost(rows, landing):
    """A low stack with few edges and no holes is cheap."""
    left = [row for row in rows if row != FULL]
    walled = [row << 1 | 0b1000_0000_0001 for row in left]
    across = sum(((row ^ row >> 1) & 0b111_1111_1111).bit_count() - 2 for row in walled)
    upward = sum((below ^ above).bit_count() for below, above in pairwise([FULL, *left, 0]))
    holes, cover = 0, 0
    for row in reversed(left):
        holes += (cover & ~row).bit_count()
        cover |= row
    return 4 * landing + 4 * across + 9 * upward + 8 * holes - 3 * (len(rows) - len(left))


def best_move(rows, shape):
    """The keys to press, the rows that they leave, and how many they clear."""
    keys, cells = min(placements(shape), key=lambda move: cost(*drop(rows, move[1])))
    after, _ = drop(rows, cells)
    return keys, [row for row in after if row != FULL], after.count(FULL)


def clear_rows(player, shape, goal):
    """Plays from an empty board and the live `shape`, slowly enough for the players' board."""
    rows = []
    while goal > 0:
        due = time.monotonic() + PIECE_S
        coming = player.page.locator("#next").get_attribute("aria-label")
        keys, rows, cleared = best_move(rows, shape)
        player.press(keys)
        time.sleep(max(0, due - time.monotonic()))
        shape, goal = coming.removeprefix("Next pieces: ")[0], goal - cleared

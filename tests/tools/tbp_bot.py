"""A small bot for the Tetris Bot Protocol, with its own idea of the shapes and the board.

    tbp_bot.py [--log FILE] [--moves JSON] [--fault KIND] [--slow]

It drops each piece where the stack stays lowest, or first answers with the lists in --moves.
"""

import argparse
import json
import os
import subprocess
import sys
import time

# About the centre of true rotation, facing north.
CELLS = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
    "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(-1, 1), (0, 1), (0, 0), (1, 0)],
}
ORIENTATIONS = ["north", "east", "south", "west"]


def move(shape, orientation, x, y, spin="none"):
    return {"location": {"type": shape, "orientation": orientation, "x": x, "y": y}, "spin": spin}


def cells(placed):
    location = placed["location"]
    offsets = CELLS[location["type"]]
    for _ in range(ORIENTATIONS.index(location["orientation"])):
        offsets = [(y, -x) for x, y in offsets]
    return {(location["x"] + x, location["y"] + y) for x, y in offsets}


def lock(filled, placed):
    filled = filled | cells(placed)
    full = [y for y in range(40) if all((x, y) in filled for x in range(10))]
    return {(x, y - sum(row < y for row in full)) for x, y in filled if y not in full}


def drops(filled, shape):
    """Each drop with its cost: its height, and the cells that it covers."""
    heights = [max((y + 1 for x, y in filled if x == column), default=0) for column in range(10)]
    for orientation in ORIENTATIONS:
        for x in range(10):
            level = cells(move(shape, orientation, x, 0))
            if all(0 <= column < 10 for column, _ in level):
                y = max(heights[column] - up for column, up in level)
                lowest = {column: min(u for c, u in level if c == column) for column, _ in level}
                covered = sum(y + up - heights[column] for column, up in lowest.items())
                cost = sum(y + up for _, up in level) + 12 * covered
                yield cost, move(shape, orientation, x, y)


def say(**message):
    print(json.dumps(message), flush=True)


def start_others():
    """A child and an orphan. Only Linux can find them in sessions of their own."""
    apart = {"stderr": subprocess.DEVNULL, "start_new_session": sys.platform == "linux"}
    child = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL, **apart)
    orphan = subprocess.check_output(["sh", "-c", "sleep 600 >/dev/null & echo $!"], **apart)
    return child.pid, int(orphan)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--log", type=argparse.FileType("a", 1), default=os.devnull)
    parser.add_argument("--moves", type=json.loads, default=[])
    parser.add_argument("--fault", choices=["crash", "hang", "refuse"])
    parser.add_argument("--slow", action="store_true", help="over 10 s to start, in two steps")
    flags = parser.parse_args()
    print(json.dumps({"type": "pids", "pids": [os.getpid(), *start_others()]}), file=flags.log)
    print("starting up", flush=True)
    time.sleep(3 * flags.slow)
    say(type="info", name="Lowest", version="1", author="tests", features=None, colour="red")
    for line in sys.stdin:
        flags.log.write(line)
        match message := json.loads(line):
            case {"type": "rules"} if flags.fault == "refuse":
                time.sleep(7.5 * flags.slow)
                say(type="error", reason="unsupported_rules")
            case {"type": "rules"}:
                say(type="ready")
            case {"type": "start", "hold": hold, "queue": queue, "board": rows}:
                filled = {(x, y) for y in range(40) for x in range(10) if rows[y][x]}
            case {"type": "suggest"} if flags.fault == "crash":
                sys.exit(3)
            case {"type": "suggest"} if flags.fault == "hang":
                time.sleep(600)
            case {"type": "suggest"}:
                rated = [
                    each for shape in (queue[0], hold or queue[1]) for each in drops(filled, shape)
                ]
                best = [placed for _, placed in sorted(rated, key=lambda each: each[0])]
                say(type="weather", sunny=True)
                say(type="suggestion", moves=flags.moves.pop(0) if flags.moves else best[:3])
            case {"type": "play"}:
                filled, live = lock(filled, message["move"]), queue.pop(0)
                if message["move"]["location"]["type"] != live:
                    hold, queue = live, queue if hold else queue[1:]
            case {"type": "new_piece"}:
                queue.append(message["piece"])
            case {"type": "quit"}:
                return


if __name__ == "__main__":
    main()

"""Players, and the keys that a page keeps for them."""

import json
from urllib.request import urlopen

ITEM = "localStorage['tetris-player:/']"


def claim(server, name):
    with urlopen(f"{server.url}/api/players", json.dumps({"name": name}).encode()) as answer:
        return json.load(answer)


def signed_in(player):
    """A script for `visit(before=…)`."""
    saved = json.dumps({"version": 1, "player": player})
    return f"if (location.host) {ITEM} ??= {json.dumps(saved)};"


def saved_player(page):
    return json.loads(page.evaluate(f"{ITEM} ?? '{{}}'")).get("player")

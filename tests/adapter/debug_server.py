"""A server that is already running, as under `make debug`, and the replays of a test's games."""

import json
import time
from itertools import takewhile
from typing import Any
from urllib.parse import urlsplit
from urllib.request import urlopen

# The server writes a result within a tenth of this after the game's socket closes.
SETTLE_S = 1.0


class DebugServer:
    def __init__(self, url: str) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self.port = urlsplit(self.url).port
        self._earlier = {game["id"] for game in self._games(1)}

    def replays(self) -> list[str]:
        """A link to each game that has ended since this object was made, oldest first."""
        time.sleep(SETTLE_S)
        games = list(takewhile(lambda game: game["id"] not in self._earlier, self._games(20)))
        return [f"{self.url}/replay?game={game['id']}&view=inputs" for game in reversed(games)]

    def _games(self, limit: int) -> list[dict[str, Any]]:
        with urlopen(f"{self.url}/api/games?limit={limit}", timeout=10) as reply:
            games: list[dict[str, Any]] = json.load(reply)["games"]
        return games

"""An SQLite file as a busy month would leave it, filled by SQL since playing would take an hour."""

import sqlite3
import tempfile
import time
from contextlib import closing
from functools import cache
from pathlib import Path

from .servers import running

FOLDER = tempfile.TemporaryDirectory(prefix="tetris-bench-")
MONTH_US = 30 * 86_400 * 10**6
# The name of a bot that has played every other game.
BUSY_NAME = "busy"

# A fifth of the games are in matches. The rest are ranked, on all six boards in turn.
GAMES = """
WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :games),
drawn AS (
    SELECT n, n * 2654435761 % 4294967296 AS scattered, n % 10 < 2 AS in_match,
           IIF(n % 2, :busy, 'player-' || (n * 7919 % (:games / 20))) AS name
    FROM numbers)
INSERT INTO games (id, ended, name, name_key, match_id, players, place, event, ms, score, lines,
                   pieces, keys, peak_keys, attack, board, unranked, merit, setup, inputs)
SELECT printf('%08x%08x', scattered, n), :now - :month + :month / :games * n, name, name,
       IIF(in_match, printf('%016x', n / 2), NULL), 1 + in_match, IIF(in_match, 1 + n % 2, NULL),
       'gameover', 60000, scattered % 100000, 40, 100, 300, 8, 10,
       IIF(in_match, NULL, IIF(n % 3 = 0, 'classic', IIF(n % 3 = 1, 'marathon', 'sprint-40'))
                           || IIF(n / 6 % 2, '/players', '/scripts')),
       IIF(in_match, 'match', NULL), scattered % 100000, 'seed=' || n, zeroblob(600)
FROM drawn
"""
MATCHES = """
INSERT INTO matches (id, ended, setup)
SELECT match_id, MAX(ended), MIN(setup) FROM games WHERE match_id IS NOT NULL GROUP BY match_id
"""
BESTS = """
INSERT INTO bests (id, board, name_key, merit, ended)
SELECT id, board, name_key, merit, ended FROM (
    SELECT id, board, name_key, merit, ended,
           MAX(merit) OVER (PARTITION BY board, name_key ORDER BY ended DESC) AS best_since
    FROM games WHERE board IS NOT NULL)
WHERE merit = best_since
"""


@cache
def full_database(server: str, games: int) -> Path:
    """The server makes the tables, so they are those of the build that is measured."""
    path = Path(FOLDER.name) / f"{games}.db"
    with running([server, "--port", "0", "--database", str(path)], None):
        pass
    values = {"games": games, "busy": BUSY_NAME, "now": time.time_ns() // 1000, "month": MONTH_US}
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size = -1000000")
        database.execute(GAMES, values)
        database.execute(MATCHES)
        database.execute(BESTS)
    return path

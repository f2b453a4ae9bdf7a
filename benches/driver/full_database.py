"""An SQLite file as a busy month would leave it, filled by SQL since playing would take an hour."""

import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from functools import cache
from pathlib import Path

from .model import RunError
from .servers import ROOT

FOLDER = tempfile.TemporaryDirectory(prefix="tetris-bench-")
MONTH_US = 30 * 86_400 * 10**6
# The name of a bot that has played every other game.
BUSY_NAME = "busy"
GAMES_A_PLAYER = 100

# A fifth of the games are in matches. The rest are ranked, on all six boards in turn. Two in five
# names are owned, and their games were played with the key.
GAMES = """
WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :games),
drawn AS (
    SELECT n, n * 2654435761 % 4294967296 AS scattered, n % 10 < 2 AS in_match,
           IIF(n % 2, :busy, 'player-' || (n * 7919 % (:games / 20))) AS name
    FROM numbers)
INSERT INTO games (id, ended, name, name_key, player, match_id, players, place, event, ms, score,
                   lines, pieces, keys, peak_keys, attack, board, unranked, merit, setup, inputs)
SELECT printf('%08x%08x', scattered, n), :now - :month + :month / :games * n, name, name,
       (SELECT id FROM players WHERE name_key = drawn.name),
       IIF(in_match, printf('%016x', n / 2), NULL), 1 + in_match, IIF(in_match, 1 + n % 2, NULL),
       'gameover', 60000, scattered % 100000, 40, 100, 300, 8, 10,
       IIF(in_match, NULL, IIF(n % 3 = 0, 'classic', IIF(n % 3 = 1, 'marathon', 'sprint-40'))
                           || IIF(n / 6 % 2, '/players', '/scripts')),
       IIF(in_match, 'match', NULL), scattered % 100000, 'seed=' || n, zeroblob(600)
FROM drawn
"""
MATCHES = """
INSERT INTO matches (id, ended, setup, decided)
SELECT match_id, MAX(ended), MIN(setup), 1 FROM games WHERE match_id IS NOT NULL GROUP BY match_id
"""
BESTS = """
INSERT INTO bests (id, board, name_key, merit, ended)
SELECT id, board, name_key, merit, ended FROM (
    SELECT id, board, name_key, merit, ended,
           MAX(merit) OVER (PARTITION BY board, name_key ORDER BY ended DESC) AS best_since
    FROM games WHERE board IS NOT NULL)
WHERE merit = best_since
"""
# Every player is on every ladder.
RATINGS = """
INSERT INTO ratings (player, ladder, rating, deviation, matches)
SELECT id, column1, 1000 + ABS(RANDOM() % 100000) / 100.0, 200, 20 FROM players,
       (VALUES ('classic/players'), ('classic/scripts'), ('srs/players'), ('srs/scripts'))
"""
RATING_CHANGES = """
INSERT INTO rating_changes (id, player, ladder, number, ended, rating_before, rating_after)
SELECT id, player, 'classic/scripts', rowid, ended, 1500, 1510 FROM games NOT INDEXED
WHERE match_id IS NOT NULL AND player IS NOT NULL
"""
# This migration ends by adding up the games that are there.
MIGRATION = (ROOT / "src/store/migrations/5_ratings_and_profiles.sql").read_text()
TALLIES = MIGRATION[MIGRATION.index("INSERT INTO tallies") :]


@cache
def full_database(server: str, games: int) -> Path:
    """The server makes the tables, so they are those of the build that is measured."""
    path = Path(FOLDER.name) / f"{games}.db"
    names = [BUSY_NAME, *(f"player-{2 * n}" for n in range(1, games // GAMES_A_PLAYER))]
    add = [server, "players", "add", "--database", str(path), *names]
    if (added := subprocess.run(add, capture_output=True, text=True)).returncode:
        raise RunError(added.stderr.strip())
    values = {"games": games, "busy": BUSY_NAME, "now": time.time_ns() // 1000, "month": MONTH_US}
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size = -1000000")
        database.execute(GAMES, values)
        database.executescript(";".join([MATCHES, BESTS, RATINGS, RATING_CHANGES, TALLIES]))
    return path

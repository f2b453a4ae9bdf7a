-- 1 once the match has ended with all its places. Whoever sets it also rates the match, so that happens once.
ALTER TABLE matches ADD COLUMN decided BIGINT NOT NULL DEFAULT 0;
UPDATE matches SET decided = 1
WHERE ended IS NOT NULL AND EXISTS (SELECT 1 FROM games WHERE match_id = matches.id AND place = 1);

-- A row outlives its player, whose id is never used again, so that a match under way still rates the others rightly.
CREATE TABLE ratings (
    player BIGINT NOT NULL,
    -- The rules and the division, as in `srs/players`.
    ladder TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    matches BIGINT NOT NULL,
    PRIMARY KEY (player, ladder)
);
CREATE INDEX ratings_by_rank ON ratings (ladder, rating DESC, player);

-- What each rated game did to its player's rating. No rating is ever worked out from these.
CREATE TABLE rating_changes (
    id TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    player BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    ladder TEXT NOT NULL,
    -- Among the player's matches on that ladder, from 1.
    number BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    rating_before BIGINT NOT NULL,
    rating_after BIGINT NOT NULL
);
CREATE INDEX rating_changes_by_player ON rating_changes (player, ladder, number);

CREATE INDEX games_by_board ON games (name_key, board, ended) WHERE name_key IS NOT NULL AND board IS NOT NULL;

-- Sums over the stored games, so that a profile need not read them. Games with a key count under (player, ''), and
-- those of an unowned name under (0, name_key). So a claim or a rename changes no row. Guests' count nowhere.
CREATE TABLE tallies (
    player BIGINT NOT NULL,
    name_key TEXT NOT NULL,
    games BIGINT NOT NULL DEFAULT 0,
    ms BIGINT NOT NULL DEFAULT 0,
    lines BIGINT NOT NULL DEFAULT 0,
    pieces BIGINT NOT NULL DEFAULT 0,
    -- Those that are decided.
    matches BIGINT NOT NULL DEFAULT 0,
    wins BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (player, name_key)
);
CREATE INDEX empty_tallies ON tallies (games) WHERE games <= 0;

-- The same for each opponent, who has the other row of the pair.
CREATE TABLE rivalries (
    player BIGINT NOT NULL,
    name_key TEXT NOT NULL,
    rival BIGINT NOT NULL,
    rival_key TEXT NOT NULL,
    matches BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (player, name_key, rival, rival_key)
);
CREATE INDEX rivalries_by_matches ON rivalries (player, name_key, matches);
CREATE INDEX empty_rivalries ON rivalries (matches) WHERE matches <= 0;

-- Whose each game is. In an old round only the winner has a place, and the others share the last.
CREATE VIEW counted_games AS
SELECT id, match_id, ms, lines, pieces, COALESCE(place, 1000) AS place,
       COALESCE(player, 0) AS player, CASE WHEN player IS NULL THEN name_key ELSE '' END AS name_key
FROM games WHERE name_key IS NOT NULL AND guest = 0;

INSERT INTO tallies (player, name_key, games, ms, lines, pieces, matches, wins)
SELECT player, name_key, COUNT(*), SUM(ms), SUM(lines), SUM(pieces),
       COUNT(*) FILTER (WHERE decided = 1), COUNT(*) FILTER (WHERE decided = 1 AND place = 1)
FROM counted_games LEFT JOIN matches ON matches.id = match_id GROUP BY player, name_key;

INSERT INTO rivalries (player, name_key, rival, rival_key, matches, wins)
SELECT own.player, own.name_key, other.player, other.name_key, COUNT(*), COUNT(*) FILTER (WHERE own.place < other.place)
FROM matches JOIN counted_games AS own ON own.match_id = matches.id
             JOIN counted_games AS other ON other.match_id = matches.id AND other.place <> own.place
WHERE decided = 1 GROUP BY own.player, own.name_key, other.player, other.name_key;

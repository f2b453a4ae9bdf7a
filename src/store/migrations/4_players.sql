-- Names that somebody owns.
CREATE TABLE players (
    -- The version of its first change.
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    -- Names look alike if they share either of these: the skeleton taken after case folding, and the one taken before.
    likeness_1 TEXT NOT NULL UNIQUE,
    likeness_2 TEXT NOT NULL UNIQUE,
    -- Microseconds since 1970. A game without the key that ends under this name from then on is a guest's.
    named BIGINT NOT NULL,
    -- SHA-256 of the key.
    key_hash BYTEA NOT NULL UNIQUE
);

-- Each player's latest change, also if that was a deletion. Servers ask for those after the last that they have seen.
CREATE TABLE player_changes (
    player BIGINT PRIMARY KEY,
    version BIGINT NOT NULL UNIQUE
);

-- The player whose key the game was played or named with.
ALTER TABLE games ADD COLUMN player BIGINT;
CREATE INDEX games_by_player ON games (player, ended, id) WHERE player IS NOT NULL;
-- These two are 0 or 1. A guest's game has no `board`.
ALTER TABLE games ADD COLUMN guest BIGINT NOT NULL DEFAULT 0;
-- Whether it began with timed=on. It is 0 in the games of earlier versions.
ALTER TABLE games ADD COLUMN timed BIGINT NOT NULL DEFAULT 0;

ALTER TABLE paused_games ADD COLUMN player BIGINT;
ALTER TABLE paused_games ADD COLUMN guest BIGINT NOT NULL DEFAULT 0;

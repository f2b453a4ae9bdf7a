-- SQLite and PostgreSQL both run this. A released migration never changes, since databases hold its checksum.

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    -- Microseconds since 1970.
    ended BIGINT NOT NULL,
    name TEXT,
    -- The name without its letter case.
    name_key TEXT,
    -- Shared by all the games of a match, whose number is `players`.
    match_id TEXT,
    players BIGINT NOT NULL,
    event TEXT NOT NULL,
    ms BIGINT NOT NULL,
    score BIGINT NOT NULL,
    lines BIGINT NOT NULL,
    pieces BIGINT NOT NULL,
    keys BIGINT NOT NULL,
    peak_keys BIGINT NOT NULL,
    attack BIGINT NOT NULL,
    -- The leaderboard that the game goes on once it has a name, or else why there is none.
    board TEXT,
    unranked TEXT,
    -- Higher is better: the score, or a sprint's time negated.
    merit BIGINT NOT NULL,
    -- SHA-256 of the token that may name the game.
    token_hash BYTEA,
    setup TEXT NOT NULL,
    -- Packed inputs, or NULL if the game has no replay.
    inputs BYTEA
);
CREATE INDEX games_by_time ON games (ended, id);
CREATE INDEX games_by_name ON games (name_key, ended, id) WHERE name_key IS NOT NULL;
CREATE INDEX games_by_match ON games (match_id) WHERE match_id IS NOT NULL;

-- Ranked games that no later game of the same name has beaten. Only these can be a name's best since any moment, and
-- there are few of them however often a bot plays.
CREATE TABLE bests (
    id TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    board TEXT NOT NULL,
    name_key TEXT NOT NULL,
    merit BIGINT NOT NULL,
    ended BIGINT NOT NULL
);
CREATE INDEX bests_by_merit ON bests (board, merit DESC, ended, id, name_key);
CREATE INDEX bests_by_name ON bests (board, name_key, merit, ended, id);

-- One row, because counting the games would read them all. Every write locks it first, so writers take turns.
CREATE TABLE totals (games BIGINT NOT NULL);
INSERT INTO totals (games) VALUES (0);

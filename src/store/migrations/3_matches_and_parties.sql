-- Its seats are the games that have its id as their `match_id`.
CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    -- NULL while a round goes on whose first games are here already.
    ended BIGINT,
    -- The rules and the seed.
    setup TEXT NOT NULL,
    pace BIGINT,
    -- The party's public id, and the number of the round in it.
    party TEXT,
    round BIGINT
);
CREATE INDEX matches_by_party ON matches (party) WHERE party IS NOT NULL;

-- In its match, where 1 is the winner's.
ALTER TABLE games ADD COLUMN place BIGINT;

INSERT INTO matches (id, ended, setup)
SELECT match_id, MAX(ended), MIN(setup) FROM games WHERE match_id IS NOT NULL GROUP BY match_id;

-- Events settle only the winner's place, and in a match of two the other's. An id could once stand for two matches.
UPDATE games SET place = 1 WHERE match_id IS NOT NULL AND event IN ('win', 'opponent-left');
UPDATE games SET place = 2 WHERE place IS NULL AND players = 2 AND match_id IN (
    SELECT match_id FROM games WHERE match_id IS NOT NULL
    GROUP BY match_id HAVING COUNT(*) = 2 AND COUNT(place) = 1 AND MIN(setup) = MAX(setup));

-- The servers that hold parties. A living one changes its `beat` every second, and removing its row frees its parties.
CREATE TABLE party_homes (
    id TEXT PRIMARY KEY,
    -- Microseconds since 1970.
    beat BIGINT NOT NULL
);

CREATE TABLE parties (
    code_hash TEXT PRIMARY KEY,
    home TEXT REFERENCES party_homes (id) ON DELETE SET NULL,
    -- Microseconds since 1970, at its last change or when its home let go of it.
    used BIGINT NOT NULL,
    -- Where there are too many, the least goes first.
    worth BIGINT NOT NULL,
    -- JSON with a version.
    state TEXT NOT NULL
);
CREATE INDEX parties_by_home ON parties (home, worth, used, code_hash);

-- Timed solo games that a stop has interrupted. One that is recorded is also in `games`, until someone goes on with it.
CREATE TABLE paused_games (
    -- SHA-256 of the token that may go on with the game.
    token_hash BYTEA PRIMARY KEY,
    id TEXT NOT NULL,
    name TEXT,
    name_key TEXT,
    -- These three are as in `games`.
    setup TEXT NOT NULL,
    inputs BYTEA NOT NULL,
    ignored TEXT,
    pace BIGINT,
    -- These three and `ran_ahead` are 0 or 1.
    is_recorded BIGINT NOT NULL,
    is_arranged BIGINT NOT NULL,
    is_page BIGINT NOT NULL,
    -- When the last frame came, in microseconds since 1970. The rest are as of then, and in milliseconds.
    heard BIGINT NOT NULL,
    clock BIGINT NOT NULL,
    played BIGINT NOT NULL,
    behind BIGINT NOT NULL,
    ran_ahead BIGINT NOT NULL
);

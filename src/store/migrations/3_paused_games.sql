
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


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


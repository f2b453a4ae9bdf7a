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


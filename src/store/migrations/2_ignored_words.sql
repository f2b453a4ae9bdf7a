-- What the player sent that was no key, as the JSON of the replay file.
ALTER TABLE games ADD COLUMN ignored TEXT;

-- Only these are pruned by default.
CREATE INDEX games_without_name ON games (ended, id) WHERE name_key IS NULL;

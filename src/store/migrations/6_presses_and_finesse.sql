-- Keys that were no repeats, and finesse faults. Earlier recordings do not tell a repeat from a press, so they get neither.
ALTER TABLE games ADD COLUMN presses BIGINT;
ALTER TABLE games ADD COLUMN finesse BIGINT;

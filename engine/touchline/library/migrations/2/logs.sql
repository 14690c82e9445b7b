ALTER TABLE matches ADD COLUMN home_guessed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN listed_home INTEGER;
ALTER TABLE matches ADD COLUMN listed_away INTEGER;
-- Logs are checked from this format on, so what the statistics hold of them is worked out afresh.
UPDATE stat_sheets SET stale = 1 WHERE match_id IS NOT NULL;
CREATE TABLE exported (digest TEXT PRIMARY KEY) WITHOUT ROWID;

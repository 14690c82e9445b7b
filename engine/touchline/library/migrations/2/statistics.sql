-- How each event came about, and where it is in the library. A row of passes stands for `times` of them.
ALTER TABLE stat_events ADD COLUMN body TEXT;
ALTER TABLE stat_events ADD COLUMN origin TEXT;
ALTER TABLE stat_events ADD COLUMN area TEXT;
ALTER TABLE stat_events ADD COLUMN outcome TEXT;
ALTER TABLE stat_events ADD COLUMN added_time INTEGER;
ALTER TABLE stat_events ADD COLUMN minutes_left INTEGER;
ALTER TABLE stat_events ADD COLUMN xg REAL;
ALTER TABLE stat_events ADD COLUMN times INTEGER NOT NULL DEFAULT 1;
ALTER TABLE stat_events ADD COLUMN match_id INTEGER;
ALTER TABLE stat_events ADD COLUMN event_id INTEGER;
ALTER TABLE stat_appearances ADD COLUMN minutes INTEGER;
UPDATE stat_sheets SET stale = 1;

-- What is remembered of a team from match to match. The crest is a PNG.
CREATE TABLE clubs (key TEXT PRIMARY KEY, name TEXT NOT NULL, colour TEXT, players TEXT NOT NULL, crest BLOB);

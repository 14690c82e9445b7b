CREATE TABLE transcripts (
    id INTEGER PRIMARY KEY, match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    origin TEXT NOT NULL, digest TEXT NOT NULL, period INTEGER NOT NULL, part INTEGER NOT NULL, heard_ms INTEGER,
    UNIQUE (match_id, period, part)
);
CREATE TABLE utterances (
    id INTEGER PRIMARY KEY, transcript_id INTEGER NOT NULL REFERENCES transcripts ON DELETE CASCADE,
    start_ms INTEGER NOT NULL, end_ms INTEGER NOT NULL, text TEXT NOT NULL
);
CREATE INDEX utterances_by_transcript ON utterances (transcript_id, start_ms);
CREATE VIRTUAL TABLE spoken USING fts5 (
    text, content = utterances, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER utterance_added AFTER INSERT ON utterances BEGIN
    INSERT INTO spoken (rowid, text) VALUES (new.id, new.text);
END;
CREATE TRIGGER utterance_deleted AFTER DELETE ON utterances BEGIN
    INSERT INTO spoken (spoken, rowid, text) VALUES ('delete', old.id, old.text);
END;
CREATE TABLE spots (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, branch TEXT NOT NULL,
    inputs TEXT NOT NULL, spots TEXT NOT NULL, PRIMARY KEY (match_id, branch)
);

CREATE TABLE playlists (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);
-- A row with no match is a title card. A clip outlives its event, so that id is no foreign key.
CREATE TABLE playlist_items (
    playlist_id INTEGER NOT NULL REFERENCES playlists ON DELETE CASCADE, rank INTEGER NOT NULL,
    match_id INTEGER REFERENCES matches ON DELETE CASCADE, start_ms INTEGER NOT NULL, end_ms INTEGER NOT NULL,
    title TEXT NOT NULL, note TEXT NOT NULL, event_id INTEGER, event_ms INTEGER,
    PRIMARY KEY (playlist_id, rank)
);
CREATE INDEX playlist_items_by_match ON playlist_items (match_id);
CREATE TABLE drawings (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, at_ms INTEGER NOT NULL,
    shapes TEXT NOT NULL, hold_ms INTEGER NOT NULL, homography TEXT NOT NULL,
    PRIMARY KEY (match_id, at_ms)
);

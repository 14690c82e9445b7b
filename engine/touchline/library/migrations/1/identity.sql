CREATE TABLE close_up_windows (
    video TEXT NOT NULL, anchor_ms INTEGER NOT NULL, set_piece INTEGER NOT NULL, photos TEXT NOT NULL,
    PRIMARY KEY (video, anchor_ms, set_piece)
);
CREATE TABLE close_ups (
    video TEXT NOT NULL, ms INTEGER NOT NULL, take_ms INTEGER NOT NULL, PRIMARY KEY (video, ms)
);
CREATE TABLE sightings (
    video TEXT NOT NULL, ms INTEGER NOT NULL, rank INTEGER NOT NULL, photos TEXT,
    kind TEXT NOT NULL, text TEXT NOT NULL, confidence REAL NOT NULL, height REAL NOT NULL,
    across REAL NOT NULL, colour BLOB, crop BLOB NOT NULL,
    PRIMARY KEY (video, ms, rank)
);
CREATE INDEX faces ON sightings (photos) WHERE photos IS NOT NULL;
CREATE TABLE namings (match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE, basis TEXT NOT NULL);
CREATE TABLE rankings (
    event_id INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    key TEXT NOT NULL, player_confidence REAL NOT NULL, side TEXT, side_confidence REAL NOT NULL,
    candidates TEXT NOT NULL
);
CREATE TABLE evidence (
    event_id INTEGER NOT NULL REFERENCES rankings ON DELETE CASCADE, candidate INTEGER NOT NULL,
    cue TEXT NOT NULL, words TEXT NOT NULL, video_ms INTEGER, crop BLOB NOT NULL
);
CREATE INDEX evidence_by_event ON evidence (event_id);

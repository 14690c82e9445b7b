CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, home TEXT, away TEXT, date TEXT, pronouns TEXT,
    half_ms INTEGER NOT NULL, extra_ms INTEGER NOT NULL, home_goals INTEGER, away_goals INTEGER,
    kickoffs TEXT NOT NULL, complete_types TEXT NOT NULL, colours TEXT NOT NULL, used_at REAL NOT NULL
);
CREATE TABLE videos (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    path TEXT NOT NULL, duration_ms INTEGER NOT NULL, fingerprint TEXT NOT NULL
);
CREATE INDEX videos_by_match ON videos (match_id);
CREATE INDEX videos_by_fingerprint ON videos (fingerprint);
CREATE TABLE imports (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, path TEXT NOT NULL, digest TEXT NOT NULL,
    PRIMARY KEY (match_id, path)
);
CREATE TABLE players (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    side TEXT NOT NULL, name TEXT NOT NULL, number INTEGER, position TEXT, starter INTEGER
);
CREATE INDEX players_by_match ON players (match_id);
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT, match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    period INTEGER, ms INTEGER NOT NULL, status TEXT NOT NULL, confidence REAL NOT NULL,
    narrated INTEGER NOT NULL, labels TEXT NOT NULL, origins TEXT NOT NULL, text TEXT NOT NULL,
    variant INTEGER NOT NULL, edited_line TEXT, edited_basis TEXT NOT NULL,
    pinned_links TEXT NOT NULL, removed_links TEXT NOT NULL, revision INTEGER NOT NULL
);
CREATE INDEX events_by_match ON events (match_id, id, revision);
CREATE TABLE facts (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    name TEXT NOT NULL, value TEXT NOT NULL, source TEXT NOT NULL, confidence REAL NOT NULL,
    origin TEXT NOT NULL
);
CREATE INDEX facts_by_event ON facts (event_id);
CREATE TABLE commentary (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE, part TEXT NOT NULL,
    text TEXT NOT NULL, facts TEXT NOT NULL, events TEXT NOT NULL, wording TEXT NOT NULL, key TEXT NOT NULL,
    PRIMARY KEY (event_id, part)
);
CREATE TABLE pictures (
    event_id INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    encoder TEXT NOT NULL, vector BLOB NOT NULL
);
CREATE TABLE links (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE, rank INTEGER NOT NULL,
    earlier_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE, why TEXT NOT NULL,
    PRIMARY KEY (event_id, rank)
);
CREATE INDEX links_by_earlier ON links (earlier_id);
CREATE TABLE features (
    video TEXT NOT NULL, encoder TEXT NOT NULL, ms INTEGER NOT NULL, vector BLOB NOT NULL,
    PRIMARY KEY (video, encoder, ms)
);
CREATE TABLE windows (
    video TEXT NOT NULL, encoder TEXT NOT NULL, anchor_ms INTEGER NOT NULL, frames TEXT NOT NULL,
    PRIMARY KEY (video, encoder, anchor_ms)
);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

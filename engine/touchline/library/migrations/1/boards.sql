CREATE TABLE boards (
    video TEXT PRIMARY KEY, settled INTEGER NOT NULL, regions TEXT NOT NULL, readings TEXT NOT NULL
);
CREATE TABLE screens (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    fingerprints TEXT NOT NULL, stretches TEXT NOT NULL, levels TEXT NOT NULL
);

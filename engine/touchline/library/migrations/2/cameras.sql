CREATE TABLE camera_stretches (
    video TEXT NOT NULL, start_ms INTEGER NOT NULL, end_ms INTEGER NOT NULL, work TEXT NOT NULL,
    PRIMARY KEY (video, start_ms, end_ms)
);
CREATE TABLE camera_files (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, period INTEGER NOT NULL,
    duration_ms INTEGER NOT NULL, digest TEXT NOT NULL, work TEXT NOT NULL, PRIMARY KEY (match_id, period)
);
CREATE TABLE camera_readings (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, inputs TEXT NOT NULL,
    seconds BLOB NOT NULL, PRIMARY KEY (match_id, inputs)
);

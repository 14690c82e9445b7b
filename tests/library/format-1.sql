-- A library as the first release wrote it. Never change this file.
PRAGMA application_id = 1413696590;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE commentary (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE, part TEXT NOT NULL,
    text TEXT NOT NULL, facts TEXT NOT NULL, events TEXT NOT NULL, wording TEXT NOT NULL, key TEXT NOT NULL,
    PRIMARY KEY (event_id, part)
);
INSERT INTO "commentary" VALUES(2,'description','Foul.','[]','[]','','');
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT, match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    period INTEGER, ms INTEGER NOT NULL, status TEXT NOT NULL, confidence REAL NOT NULL,
    narrated INTEGER NOT NULL, labels TEXT NOT NULL, origins TEXT NOT NULL, text TEXT NOT NULL,
    variant INTEGER NOT NULL, edited_line TEXT, edited_basis TEXT NOT NULL,
    pinned_links TEXT NOT NULL, removed_links TEXT NOT NULL, revision INTEGER NOT NULL
);
INSERT INTO "events" VALUES(1,1,NULL,1234,'confirmed',1.0,1,'[]','{}','',0,NULL,'','[]','[]',4365891096780476050);
INSERT INTO "events" VALUES(2,1,2,50,'suggested',0.5,0,'[["a", "b"]]','{"log.csv": "k"}','Text.',2,'Mine.','basis','[1]','[7]',3926847379543934757);
CREATE TABLE facts (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    name TEXT NOT NULL, value TEXT NOT NULL, source TEXT NOT NULL, confidence REAL NOT NULL,
    origin TEXT NOT NULL
);
INSERT INTO "facts" VALUES(1,'type','goal','user',1.0,'');
INSERT INTO "facts" VALUES(1,'zone','box','picture',0.97,'');
INSERT INTO "facts" VALUES(2,'type','foul','feed',1.0,'log.csv');
CREATE TABLE features (
    video TEXT NOT NULL, encoder TEXT NOT NULL, ms INTEGER NOT NULL, vector BLOB NOT NULL,
    PRIMARY KEY (video, encoder, ms)
);
INSERT INTO "features" VALUES('f1','e',0,X'6162');
CREATE TABLE imports (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, path TEXT NOT NULL, digest TEXT NOT NULL,
    PRIMARY KEY (match_id, path)
);
INSERT INTO "imports" VALUES(1,'log.csv','abc');
CREATE TABLE links (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE, rank INTEGER NOT NULL,
    earlier_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE, why TEXT NOT NULL,
    PRIMARY KEY (event_id, rank)
);
INSERT INTO "links" VALUES(2,0,1,'why');
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, home TEXT, away TEXT, date TEXT, pronouns TEXT,
    half_ms INTEGER NOT NULL, extra_ms INTEGER NOT NULL, home_goals INTEGER, away_goals INTEGER,
    kickoffs TEXT NOT NULL, complete_types TEXT NOT NULL, colours TEXT NOT NULL, used_at REAL NOT NULL
);
INSERT INTO "matches" VALUES(1,'Brighton & Hove''); DROP TABLE events;--','Beşiktaş','2026-03-01','she',1800000,600000,2,1,'{"1": 10, "2": 4000}','["corner"]','{"home": "#ff0000"}',1.79891584279997014997e+09);
CREATE TABLE pictures (
    event_id INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    encoder TEXT NOT NULL, vector BLOB NOT NULL
);
INSERT INTO "pictures" VALUES(2,'e',X'6162');
CREATE TABLE players (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    side TEXT NOT NULL, name TEXT NOT NULL, number INTEGER, position TEXT, starter INTEGER
);
INSERT INTO "players" VALUES(1,'home','Ada Okafor',9,'striker',1);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('tags','["x"]');
CREATE TABLE videos (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    path TEXT NOT NULL, duration_ms INTEGER NOT NULL, fingerprint TEXT NOT NULL
);
INSERT INTO "videos" VALUES(1,'a.mp4',5000,'f1');
CREATE TABLE windows (
    video TEXT NOT NULL, encoder TEXT NOT NULL, anchor_ms INTEGER NOT NULL, frames TEXT NOT NULL,
    PRIMARY KEY (video, encoder, anchor_ms)
);
INSERT INTO "windows" VALUES('f1','e',5,'[0]');
CREATE INDEX videos_by_match ON videos (match_id);
CREATE INDEX videos_by_fingerprint ON videos (fingerprint);
CREATE INDEX players_by_match ON players (match_id);
CREATE INDEX events_by_match ON events (match_id, id, revision);
CREATE INDEX facts_by_event ON facts (event_id);
CREATE INDEX links_by_earlier ON links (earlier_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',1);
INSERT INTO "sqlite_sequence" VALUES('events',2);
COMMIT;

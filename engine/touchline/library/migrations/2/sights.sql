CREATE TABLE sights (
    video TEXT NOT NULL, pitch TEXT NOT NULL, ms INTEGER NOT NULL, sight BLOB NOT NULL,
    PRIMARY KEY (video, pitch, ms)
);
CREATE TABLE clicked_landmarks (
    video TEXT NOT NULL, ms INTEGER NOT NULL, points TEXT NOT NULL, PRIMARY KEY (video, ms)
);
CREATE TABLE plays (
    video TEXT NOT NULL, pitch TEXT NOT NULL, ms INTEGER NOT NULL, question TEXT NOT NULL, play TEXT NOT NULL,
    PRIMARY KEY (video, pitch, ms, question)
);

CREATE TABLE model_replies (
    key TEXT NOT NULL, match_id INTEGER REFERENCES matches ON DELETE CASCADE, reply TEXT NOT NULL
);
CREATE INDEX model_replies_by_key ON model_replies (key);
CREATE INDEX model_replies_by_match ON model_replies (match_id);

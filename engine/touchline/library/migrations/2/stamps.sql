-- What each line was written for. The revision changes with the line, so that readers may keep it in memory.
CREATE TABLE stamps (
    event_id INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE, revision INTEGER NOT NULL,
    language TEXT NOT NULL, variant INTEGER NOT NULL, basis TEXT NOT NULL, style TEXT NOT NULL
);
CREATE TRIGGER link_removed AFTER DELETE ON links BEGIN
    UPDATE stamps SET revision = random() WHERE event_id = OLD.event_id;
END;
WITH styles AS (
    SELECT match_id, CASE
        WHEN max(part LIKE 'preface%' OR part LIKE 'summary%') THEN 'broadcast'
        WHEN NOT max(part <> 'description')
            AND EXISTS (SELECT 1 FROM settings WHERE name = 'style' AND value = '"brief"') THEN 'brief'
        ELSE 'live'
    END AS style
    FROM commentary JOIN events ON id = event_id GROUP BY match_id
)
INSERT INTO stamps
SELECT id, random(), 'en', variant, '', style FROM commentary JOIN events ON id = event_id JOIN styles USING (match_id)
WHERE part = 'description';
UPDATE commentary SET key = '' WHERE part = 'description';

-- What one source says of one match, in its own spellings. The sides, events and appearances derive from these.
CREATE TABLE stat_sheets (
    id INTEGER PRIMARY KEY, source TEXT, match_id INTEGER UNIQUE REFERENCES matches ON DELETE CASCADE,
    game INTEGER, stale INTEGER NOT NULL, body TEXT
);
CREATE INDEX stat_sheets_by_source ON stat_sheets (source);
CREATE INDEX stat_sheets_by_game ON stat_sheets (game);
CREATE INDEX stat_sheets_stale ON stat_sheets (id) WHERE stale;
CREATE TABLE stat_games (id INTEGER PRIMARY KEY AUTOINCREMENT);
CREATE TABLE stat_sides (
    game INTEGER NOT NULL REFERENCES stat_games ON DELETE CASCADE, team TEXT NOT NULL, opponent TEXT NOT NULL,
    venue TEXT NOT NULL, date TEXT, season TEXT, competition TEXT, result TEXT,
    goals_for INTEGER, goals_against INTEGER, shots INTEGER, shots_on_target INTEGER, corners INTEGER,
    fouls INTEGER, offsides INTEGER, free_kicks INTEGER, penalties INTEGER, yellow_cards INTEGER,
    red_cards INTEGER, logged TEXT NOT NULL,
    PRIMARY KEY (game, team)
);
CREATE INDEX stat_sides_by_team ON stat_sides (team, date);
CREATE INDEX stat_sides_by_competition ON stat_sides (competition, season);
CREATE TABLE stat_events (
    game INTEGER NOT NULL REFERENCES stat_games ON DELETE CASCADE, team TEXT NOT NULL, period INTEGER,
    minute INTEGER, type TEXT NOT NULL, player TEXT, assist TEXT, detail TEXT
);
CREATE INDEX stat_events_by_game ON stat_events (game, team, type);
CREATE TABLE stat_appearances (
    game INTEGER NOT NULL REFERENCES stat_games ON DELETE CASCADE, team TEXT NOT NULL, player TEXT NOT NULL,
    started INTEGER, played INTEGER,
    PRIMARY KEY (game, team, player)
) WITHOUT ROWID;
CREATE INDEX stat_appearances_by_player ON stat_appearances (player, team);
CREATE TABLE stat_people (
    source TEXT NOT NULL, spelling TEXT NOT NULL, player TEXT NOT NULL, team TEXT, nationality TEXT,
    height_cm INTEGER, born TEXT, position TEXT
);
CREATE INDEX stat_people_by_spelling ON stat_people (spelling);
CREATE INDEX stat_people_by_source ON stat_people (source);
-- The library holds every match of the team up to `through`; with no competition, in all competitions.
CREATE TABLE stat_coverage (
    source TEXT NOT NULL, team TEXT NOT NULL, competition TEXT, season TEXT NOT NULL, through TEXT NOT NULL
);
CREATE INDEX stat_coverage_by_team ON stat_coverage (team, season);
-- `team` is empty for a team's spelling. `rivals` lists the names that it may also mean, until the user settles it.
CREATE TABLE stat_spellings (
    team TEXT NOT NULL, spelling TEXT NOT NULL, name TEXT NOT NULL, rivals TEXT, settled INTEGER NOT NULL,
    PRIMARY KEY (team, spelling)
) WITHOUT ROWID;
CREATE INDEX stat_spellings_in_doubt ON stat_spellings (team) WHERE rivals IS NOT NULL;
CREATE TABLE stat_aliases (source TEXT NOT NULL, alias TEXT NOT NULL, name TEXT NOT NULL);
CREATE TRIGGER stat_sheet_deleted AFTER DELETE ON stat_sheets BEGIN
    UPDATE stat_sheets SET stale = 1 WHERE game = OLD.game;
    DELETE FROM stat_games WHERE id = OLD.game AND NOT EXISTS (SELECT 1 FROM stat_sheets WHERE game = OLD.game);
END;
CREATE TRIGGER stat_match_changed AFTER UPDATE ON matches BEGIN
    UPDATE stat_sheets SET stale = 1 WHERE match_id = NEW.id AND NOT stale;
END;
CREATE TRIGGER stat_event_added AFTER INSERT ON events BEGIN
    UPDATE stat_sheets SET stale = 1 WHERE match_id = NEW.match_id AND NOT stale;
END;
CREATE TRIGGER stat_event_changed AFTER UPDATE ON events BEGIN
    UPDATE stat_sheets SET stale = 1 WHERE match_id = NEW.match_id AND NOT stale;
END;
CREATE TRIGGER stat_event_deleted AFTER DELETE ON events BEGIN
    UPDATE stat_sheets SET stale = 1 WHERE match_id = OLD.match_id AND NOT stale;
END;

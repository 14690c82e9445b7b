"""A small league, and matches analysed within it."""

import datetime
from dataclasses import replace

from matches import FIXTURE, events_of
from touchline.commentary.refiner import refine
from touchline.match.lines import Commentary, Sentence
from touchline.statistics.importer import import_statistics
from touchline.statistics.ledger import enrol

TABLE = """\
Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,HC,AC,HY,AY,HR,AR
E0,17/08/2024,Northfield,Eastbrook,2,0,5,3,1,2,0,0
E0,17/08/2024,Westham Vale,Southgate,1,1,4,4,0,0,0,0
E0,24/08/2024,Southgate,Northfield,0,1,2,6,0,0,0,0
E0,24/08/2024,Eastbrook,Westham Vale,3,1,7,1,2,2,0,0
E0,31/08/2024,Northfield,Westham Vale,3,2,4,2,0,0,0,0
E0,31/08/2024,Eastbrook,Southgate,0,0,5,5,1,1,0,0
E0,14/09/2024,Eastbrook,Northfield,1,2,6,8,2,2,0,0
E0,14/09/2024,Southgate,Westham Vale,2,0,3,3,0,0,0,0
E0,21/09/2024,Northfield,Southgate,0,1,9,1,1,4,0,0
E0,21/09/2024,Westham Vale,Eastbrook,1,1,2,2,1,0,0,0
E0,28/09/2024,Westham Vale,Northfield,2,2,3,3,1,1,0,1
E0,28/09/2024,Southgate,Eastbrook,1,0,4,6,2,2,0,0
"""
LOGS = [
    ("2024-08-17", "Northfield", "Eastbrook", """
        1 10:00 goal home Okafor assist=Lind
        1 30:00 yellow_card home Lind
        1 35:00 yellow_card away Dunn
        2 05:00 yellow_card away Hart
        2 20:00 goal home Okafor set_piece=penalty"""),
    ("2024-08-24", "Southgate", "Northfield", "2 40:00 own_goal home Bell"),
    ("2024-08-31", "Northfield", "Westham Vale", """
        1 05:00 goal home Lind assist=Okafor
        1 15:00 goal away Ames
        1 25:00 goal home Okafor assist=Lind
        2 15:00 goal away Ames
        2 25:00 goal home Marsh"""),
]  # fmt: skip


def add_file(library, name, text, **options):
    path = library.path.parent / name
    path.write_text(text, "utf-8")
    return import_statistics(library, [path], **options)


def add_match(library, date, home, away, script, **settings):
    """Store a match and count it in the statistics."""
    day = date and datetime.date.fromisoformat(date)
    match = library.save_match(replace(FIXTURE, home=home, away=away, date=day, **settings))
    library.save_events(match.id, (replace(event, id=0) for event in events_of(script)))
    refined(library, match, "brief")
    return match


def add_season(library):
    add_file(library, "league.csv", TABLE)
    return [add_match(library, *log) for log in LOGS]


def refined(library, match, style="live"):
    """The match's entries, refined from one stock description, so that no model is needed."""
    report = library.report(match.id)
    drafts = {
        entry.event.id: Commentary(Sentence("Something happens on the pitch here."))
        for entry in report.entries
    }
    enrol(library, match.id)
    library.save_lines(match.id, refine(library, report, drafts, style))
    return library.report(match.id).entries

"""A match and events with every field set."""

import datetime
from pathlib import Path

from touchline.match.clock import Clock, Periods
from touchline.match.events import Event
from touchline.match.facts import Fact
from touchline.match.lineups import Player
from touchline.match.match import Match, VideoPart

MATCH = Match(
    0,
    "Brighton & Hove'); DROP TABLE events;--",
    "Beşiktaş",
    datetime.date(2026, 3, 1),
    "she",
    Periods(1_800_000, 600_000),
    (VideoPart(Path("a.mp4"), 5000, "f1"),),
    {1: 10, 2: 4000},
    (Player("home", "Ada Okafor", 9, "striker", True),),
    (2, 1),
    frozenset({"corner"}),
    {"home": "#ff0000"},
    {"log.csv": "abc"},
)
EVENTS = (
    Event(1234, (Fact("type", "goal"), Fact("zone", "box", "picture", 0.97))),
    Event(
        Clock(2, 50),
        (Fact("type", "foul", "feed", 1.0, "log.csv"),),
        0,
        "suggested",
        0.5,
        False,
        (("a", "b"),),
        {"log.csv": "k"},
        "Text.",
        2,
        "Mine.",
        "basis",
        (1,),
        (7,),
    ),
)

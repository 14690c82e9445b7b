"""Small matches for tests, written as one event a line."""

from dataclasses import replace

from touchline.match.clock import Clock, parse_time
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.match.report import build_report

FIXTURE = Match(home="Northfield", away="Eastbrook", team_size=11, complete_types=frozenset({"goal"}))


def events_of(script):
    """Lines such as `1 12:30 goal home Okafor outcome=saved`; `-` leaves the type, team or player out."""
    events = []
    for number, line in enumerate(script.strip().splitlines(), 1):
        period, time, *words = line.split()
        facts = dict(word.split("=") for word in words if "=" in word)
        facts |= zip(("type", "team", "player"), (word for word in words if "=" not in word), strict=False)
        at = parse_time(time) if period == "v" else Clock(int(period), parse_time(time))
        events.append(Event(at, id=number).with_facts(**{k: v for k, v in facts.items() if v != "-"}))
    return events


def report_of(script, **settings):
    """The script is taken to hold every goal, though it may name only one team."""
    settings["complete_types"] = frozenset({"goal", *settings.get("complete_types", ())})
    return build_report(replace(FIXTURE, **settings), events_of(script), {})


def narrated(analyser, script, **settings):
    report = report_of(script, **settings)
    return build_report(report.match, report.timeline.events, analyser.narrator.narrate(report, {}))

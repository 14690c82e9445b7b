"""Gives events their place, zone and team from the frames around them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from touchline.analysis.ends import SURE_ODDS, Seen, learned_colours, settled
from touchline.errors import VideoError
from touchline.library import Library
from touchline.library.sights import save_play, stored_plays
from touchline.match.clock import MINUTE, SHOOT_OUT, Clock
from touchline.match.event_types import KINDS, kind_of
from touchline.match.events import Event
from touchline.match.facts import SPOKEN_CONFIDENCE, Fact, Side
from touchline.match.plays import Play, Question, event_zone, location_text, turned
from touchline.match.report import Report
from touchline.match.state import Moment
from touchline.notices import Notice
from touchline.perception.vision.kits import to_hex
from touchline.perception.vision.plays import WINDOWS_MS, read_play
from touchline.perception.vision.tracker import stored_tracks
from touchline.progress import Progress, silent

Plays = Mapping[tuple[int, Question], Play]
_PROPOSED = 0.7
_QUESTIONS: dict[str, Question] = {
    **dict.fromkeys(("shot", "goal", "save", "penalty"), "strike"),
    **dict.fromkeys(
        ("anchor", "custom", "foul", "cross", "pass", "dribble", "throw_in", "possession"), "ball"
    ),
    **dict.fromkeys(("tackle", "interception", "clearance", "block", "kickoff"), "ball"),
    "corner": "corner",
    "free_kick": "free_kick",
}
_IN_ATTACK_M = 65


def observe_places(library: Library, report: Report, progress: Progress = silent) -> list[Notice]:
    """Read a few frames for each event that lacks them."""
    match = report.match
    missing = sorted({key for _, key in _asked(report)} - stored_plays(library, match).keys())
    if not missing:
        return []
    from touchline.perception.vision.clips import read_sights

    spans = [(ms + WINDOWS_MS[question][0], ms + WINDOWS_MS[question][1]) for ms, question in missing]
    try:
        read_sights(library, match, spans, progress)
    except VideoError as error:
        return [Notice(f"{error}, so events were not placed on the pitch", "warning")]
    for (ms, question), span in zip(missing, spans, strict=True):
        if (tracks := stored_tracks(library, match, *span)).sights:
            save_play(library, match, ms, question, read_play(tracks, ms, question, match.pitch_m))
    return []


def store_places(library: Library, report: Report) -> bool:
    """Turn what was read into facts, and say whether any changed. It opens no video."""
    plays = stored_plays(library, report.match)
    found = place_facts(report, plays) if plays else {}
    changed = {
        event_id: facts
        for event_id, entry in report.by_id.items()
        if (facts := found.get(event_id, []))
        != [fact for fact in entry.event.facts if fact.source == "vision"]
    }
    if changed:
        library.save_readings("vision", changed)
    return bool(changed)


def place_facts(report: Report, plays: Plays) -> dict[int, list[Fact]]:
    seen = _seen(report, plays)
    known = settled(list(seen.values()), report.match.colours)
    return {
        event_id: list(_facts(each, report.by_id[event_id].event, *odds))
        for (event_id, each), odds in zip(seen.items(), known, strict=True)
    }


def team_colours(library: Library, report: Report) -> Mapping[Side, str]:
    """From the set-up, or else from the events that were tagged with a team."""
    worn, odds = learned_colours(list(_seen(report, stored_plays(library, report.match)).values()))
    return report.match.colours or {
        side: to_hex(colour) for side, colour in worn.items() if odds >= SURE_ODDS
    }


def _seen(report: Report, plays: Plays) -> dict[int, Seen]:
    seen = {}
    for moment, key in _asked(report):
        if key in plays:
            event = moment.event
            stated = replace(event, facts=tuple(fact for fact in event.facts if fact.source != "vision"))
            seen[event.id] = Seen(
                key[0],
                kind_of(event.type),
                plays[key],
                _period(report, moment),
                stated.side,
                stated.values.get("attack"),
            )
    return seen


def _asked(report: Report) -> Iterator[tuple[Moment, tuple[int, Question]]]:
    """Live text and whole minutes are too loosely timed to say which frames show the event."""
    for entry in report.entries if report.match.videos else ():
        event, ms = entry.event, entry.moment.video_ms
        question = _QUESTIONS.get(kind_of(event.type)) if event.narrated else None
        if not question or ms is None or not report.match.locate(ms) or event.text:
            continue
        loose = isinstance(event.at, Clock) and (event.at.ms + 1) % MINUTE <= 1 and event.type != "kickoff"
        placed = (location := event.best.get("location")) and location.source == "feed"
        if not (loose or placed or (event.status != "confirmed" and question != "strike")):
            yield entry.moment, (ms, question)


def _period(report: Report, moment: Moment) -> int | None:
    """None where the teams may have changed ends unannounced."""
    clock, timeline = moment.clock, report.timeline
    if clock is None or clock.period >= SHOOT_OUT:
        return None
    overrun = (
        clock.ms > report.match.periods.length(clock.period) and clock.period + 1 not in timeline.kickoffs
    )
    return None if overrun and isinstance(moment.event.at, int) else clock.period


def _facts(seen: Seen, event: Event, home: float, right: float) -> Iterator[Fact]:
    """`home` and `right` are the log-odds that its team is at home, and attacks to the right."""
    play, speaks = seen.play, KINDS[seen.kind].speaks

    def fact(name: str, value: object, sure: bool) -> Fact:
        return Fact(name, str(value), "vision", SPOKEN_CONFIDENCE if sure else _PROPOSED)

    attack, oriented = "right" if right > 0 else "left", abs(right) >= SURE_ODDS
    location = turned(play.place, attack if oriented else None) if play.place else None
    attacking = oriented and location is not None and location[0] > _IN_ATTACK_M
    if home and not seen.side and (seen.kind != "anchor" or attacking):
        yield fact("team", "home" if home > 0 else "away", abs(home) >= SURE_ODDS)
    if oriented:
        yield fact("attack", attack, True)
    if play.wall and "wall" in KINDS[seen.kind].seen:
        yield fact("seen", "wall", False)
    if play.short is not None:
        yield fact("delivery", "short" if play.short else "box", False)
    if play.in_box and seen.kit and "in_box" in speaks and (attacking or play.end):
        count = play.in_box[int(seen.kit < 0)]
        if 2 <= count <= 10:
            yield fact("in_box", count, False)
    if location is None or ((stated := event.best.get("location")) and stated.source != "vision"):
        return
    timed = event.status == "confirmed" or play.end is not None
    sure = play.doubt_m is not None and timed
    yield fact("location", location_text(location), sure)
    if seen.kind == "anchor" and not attacking:
        return
    if zone := event_zone(seen.kind, location, play.doubt_m or 0, oriented):
        yield fact(
            "zone", zone, sure and (seen.kind != "anchor" or abs(home) >= SURE_ODDS or bool(seen.side))
        )
    elif zone := event_zone(seen.kind, location, 0, oriented):
        yield fact("zone", zone, False)

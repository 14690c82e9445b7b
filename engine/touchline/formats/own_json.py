"""The JSON of the public contract, with all that is needed to read it back."""

import json
from dataclasses import asdict
from typing import Any, get_args

from touchline.errors import InputError
from touchline.formats.dates import stated_date
from touchline.formats.log import Log, Row, SquadRow, expecting, text_of
from touchline.formats.log_words import data_value, is_private
from touchline.match.clips import clip_of
from touchline.match.clock import HOUR, LONGEST_TIME, SECOND, SHOOT_OUT, Clock, Periods
from touchline.match.event_types import DATA, FACT_NAMES
from touchline.match.events import Event
from touchline.match.facts import RANK, SIDES, Fact
from touchline.match.lines import MOST_LINKS, Entry
from touchline.match.match import Language, Match, Pronouns
from touchline.match.numbers import numbers
from touchline.match.report import Report

_EDITS = ("variant", "edited_line", "edited_basis", "pinned_links", "removed_links")


def write(report: Report, context: bool = True) -> str:
    match, counts = report.match, numbers(report)
    heading = {
        "home": match.home,
        "away": match.away,
        "score": report.score,
        "winner": match.team(report.winner),
        "shootout": report.shootout,
        "numbers": {name: count and [count.home, count.away] for name, count in counts.items()},
        "partial_numbers": [name for name, count in counts.items() if count and count.partial],
        "date": match.date.isoformat() if match.date else None,
        "result": match.result,
        "half_s": match.periods.half_ms / SECOND,
        "extra_s": match.periods.extra_ms / SECOND,
        "kickoffs_s": {period: ms / SECOND for period, ms in match.kickoffs.items()},
        "pronouns": match.pronouns,
        "home_guessed": match.home_guessed,
        "competition": match.competition,
        "language": match.language,
        "team_size": match.team_size,
        "pitch_m": match.pitch_m,
        "complete_types": sorted(match.complete_types),
        "colours": dict(match.colours),
        "videos": [part.path.name for part in match.videos],
        "squad": [asdict(player) for player in match.squad],
    }

    def listing(narrated: bool) -> str:
        entries = (entry for entry in report.counted if entry.event.narrated == narrated)
        records = (record(entry, match, context) | _places(entry, report) for entry in entries)
        lines = (json.dumps(item, ensure_ascii=False) for item in records)
        return "[" + ",".join(f"\n  {line}" for line in lines) + "\n ]"

    start = json.dumps(heading, ensure_ascii=False)
    return f'{{"match": {start},\n "events": {listing(True)},\n "counted": {listing(False)}}}\n'


def _places(entry: Entry, report: Report) -> dict[str, Any]:
    """Where on the pitch it happened, and where the video shows it."""
    clip = None if entry.moment.video_ms is None else [ms / SECOND for ms in clip_of(entry, report)]
    return {"location": entry.event.location, "clip": clip}


def record(entry: Entry, match: Match, context: bool = True) -> dict[str, Any]:
    moment, event = entry.moment, entry.event
    return {
        "id": event.id,
        "period": moment.clock.period if moment.clock else None,
        "clock_s": moment.clock.ms / SECOND if moment.clock else None,
        "video_s": None if moment.video_ms is None else moment.video_ms / SECOND,
        "type": moment.type,
        "team": match.team(moment.side),
        "player": moment.player,
        "score": moment.score,
        "status": event.status,
        "confidence": event.confidence,
        "description": entry.description,
        "context": entry.context if context else None,
        **{part: entry.passage(part) if context else None for part in ("preface", "remarks", "summary")},
        "commentary": entry.commentary if context else entry.description,
        "links": [asdict(link) for link in entry.links[:MOST_LINKS]],
        "placed_by": "clock" if isinstance(event.at, Clock) else "video",
        "facts": moment.facts,
        "inferred": sorted(moment.inferred),
        "sources": [(fact.name, fact.value, fact.source, fact.confidence) for fact in event.facts],
        "labels": [label for label in event.labels if not is_private(label[0])],
        "text": event.text or None,
        "edits": {name: value for name in _EDITS if (value := getattr(event, name)) not in (None, 0, (), "")}
        | ({} if event.edited_line is None else {"edited_line": event.edited_line}),
    }


def recognises(document: Any) -> bool:
    heading = document.get("match") if isinstance(document, dict) else None
    return isinstance(heading, dict) and "home" in heading and isinstance(document.get("events"), list)


def read(document: dict[str, Any]) -> Log:
    with expecting("match"):
        log = _heading(document["match"])
    for key in ("events", "counted"):
        with expecting(key):
            items = list(document.get(key) or ())
        for number, item in enumerate(items, 1):
            with expecting(place := f"{key}, entry {number}"):
                log.rows.append(_row(place, item, log, narrated=key == "events"))
    log.rows.sort(key=lambda row: row.saved.id if row.saved else 0)  # Ids order events of the same instant.
    return log


def _ms(seconds: Any) -> int:
    return _within(round(float(seconds) * SECOND), 0, LONGEST_TIME)


def _within(value: Any, least: float, most: float) -> Any:
    if not least <= value <= most:
        raise ValueError(f"{value} is not between {least} and {most}")
    return value


def _heading(heading: dict[str, Any]) -> Log:
    log = Log(
        "Touchline JSON", home=text_of(heading["home"]) or None, away=text_of(heading.get("away")) or None
    )
    log.date = stated_date(text_of(heading.get("date")))
    if result := heading.get("result"):
        log.result = _within(int(result[0]), 0, 999), _within(int(result[1]), 0, 999)
    for period, seconds in (heading.get("kickoffs_s") or {}).items():
        log.kickoffs[_within(int(period), 1, SHOOT_OUT)] = _ms(seconds)
    log.complete_types = frozenset(map(text_of, heading.get("complete_types") or ()))
    if heading.get("half_s"):
        log.settings["periods"] = Periods(
            *(_within(_ms(heading[key]), 1, HOUR) for key in ("half_s", "extra_s"))
        )
    if heading.get("pronouns") in get_args(Pronouns):
        log.settings["pronouns"] = heading["pronouns"]
    if heading.get("home_guessed"):
        log.settings["home_guessed"] = True
    if competition := text_of(heading.get("competition")):
        log.settings["competition"] = competition
    if heading.get("language") in get_args(Language):
        log.settings["language"] = heading["language"]
    if heading.get("team_size"):
        log.settings["team_size"] = _within(int(heading["team_size"]), 1, 11)
    if heading.get("pitch_m"):
        length, width = (_within(float(metres), 1, 200) for metres in heading["pitch_m"])
        log.settings["pitch_m"] = length, width
    if colours := heading.get("colours"):
        log.settings["colours"] = {side: text_of(colours[side]) for side in SIDES if side in colours}
    for player in heading.get("squad") or ():
        number, starter = player.get("number"), player.get("starter")
        log.squad.append(
            SquadRow(
                "squad",
                text_of(player["side"]),
                text_of(player["name"]),
                None if number is None else _within(int(number), 0, 999),
                text_of(player.get("position")) or None,
                None if starter is None else bool(starter),
            )
        )
    return log


def _row(place: str, item: dict[str, Any], log: Log, narrated: bool) -> Row:
    by_clock = item.get("placed_by") == "clock" or item.get("video_s") is None
    at = Clock(int(item["period"]), _ms(item["clock_s"])) if by_clock else _ms(item["video_s"])
    labels = [(text_of(group), str(text)) for group, text in item.get("labels") or ()]
    row = Row(place, at, "", {}, labels, text_of(item.get("text")), narrated)
    facts = item.get("facts") or {}
    exported = {
        "type": facts.get("type"),
        "team": {"home": log.home, "away": log.away}.get(facts.get("team", "")),
        "player": facts.get("player") or facts.get("player_on"),
    }
    # The contract's keys count where someone has changed them, or has written nothing else.
    changed = {name: text_of(item.get(name)) for name in exported if item.get(name) != exported[name]}
    row.code = changed.pop("type", "")
    row.values = {name: value for name, value in changed.items() if value}
    overruled = {name for name in exported if item.get(name) != exported[name]}
    sources = (_fact(*fields) for fields in item.get("sources") or ())
    edits = item.get("edits") or {}
    row.saved = Event(
        at,
        tuple(fact for fact in sources if fact.name not in overruled),
        int(item.get("id") or 0),
        "suggested" if item.get("status") == "suggested" else "confirmed",
        _within(float(1 if item.get("confidence") is None else item["confidence"]), 0, 1),
        variant=_within(int(edits.get("variant", 0)), 0, 1 << 31),
        edited_line=None if edits.get("edited_line") is None else str(edits["edited_line"]),
        edited_basis=text_of(edits.get("edited_basis")),
        pinned_links=tuple(map(int, edits.get("pinned_links", ()))),
        removed_links=tuple(map(int, edits.get("removed_links", ()))),
    )
    return row


def _fact(name: Any, value: Any, source: Any, confidence: Any) -> Fact:
    known = name in FACT_NAMES or (name in DATA and (not value or data_value(name, text_of(value))))
    if not known or source not in RANK or (name == "team" and value not in ("", *SIDES)):
        raise InputError(f"{name}={value!r} from {source!r} is not a fact that Touchline knows")
    return Fact(name, text_of(value), source, _within(float(confidence), 0, 1))

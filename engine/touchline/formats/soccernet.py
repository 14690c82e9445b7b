"""SoccerNet's Labels-v2 and Labels-caption, MatchTime's aligned copies, and SN-Short and SN-Long."""

import re
from pathlib import Path
from typing import Any

from touchline.errors import InputError
from touchline.formats import live_text, soccernet_lineups
from touchline.formats.dates import stated_date
from touchline.formats.fixture_names import add_fixture
from touchline.formats.log import Log, Row, expecting, text_of
from touchline.formats.log_words import facts_of, half_in, is_blank
from touchline.formats.opensportslab import ENDS, mark_scoring_shots, spotted
from touchline.match.clock import MINUTE, Clock, Periods, parse_time
from touchline.match.scores import parse_score

_TIME_KEYS = ("gt_gameTime", "contrastive_aligned_gameTime", "gameTime", "game_time")
_CAPTION_LABELS = {
    "soccer-ball": "goal", "soccer-ball-own": "own_goal", "y-card": "yellow_card", "r-card": "red_card",
    "yr-card": "second_yellow", "substitution": "substitution", "corner": "corner", "injury": "injury",
    "time": "added_time", "penalty": "penalty", "penalty-missed": "penalty",
}  # fmt: skip
_NO_EVENT = ("attendance", "funfact")
_ALL_SPOTTED = frozenset({"corner", "offside", "foul", "substitution", "throw_in"})


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("annotations"), list)


def read(document: dict[str, Any], path: Path) -> Log:
    with expecting("its heading"):
        log = Log(
            "SoccerNet Labels-v2",
            home=text_of(document.get("gameHomeTeam")) or None,
            away=text_of(document.get("gameAwayTeam")) or None,
            date=stated_date(text_of(document.get("gameDate"))),
            result=parse_score(text_of(document.get("gameScore") or document.get("score"))),
        )
        add_fixture(log, path.resolve().parent.name)
    with expecting("lineup"):
        log.squad = soccernet_lineups.squad(document)
    half = int(path.name[0]) if re.match(r"[1-4]_", path.name) else half_in(path.stem)[0]
    entries = {}
    for number, entry in enumerate(document["annotations"], 1):
        with expecting(place := f"annotation {number}"):
            stamp = text_of(entry.get("gameTime", "?")) if "description" in entry else "?"
            if re.match(r"0 ?-", stamp):
                continue  # The welcome and the team news, before the match.
            if not stamp and log.rows:  # A few comments have no time; they stand beside the one before.
                entry = entry | {"gameTime": f"{log.rows[-1].period} - 0:{log.rows[-1].ms // 1000}"}
            row = (
                _caption(place, entry, half)
                if entry.keys() & {"description", "query"}
                else _spot(place, entry)
            )
            entries[place] = text_of(entry.get("identified"))
            if row.text:
                log.format = "SN-Short or SN-Long" if "query" in entry else "SoccerNet Labels-caption"
        log.rows.append(row)
    if any(row.text for row in log.rows) or log.squad:
        _read_captions(log, document, entries)
    else:
        mark_scoring_shots(log.rows)
        if len(log.rows) >= 100 and {1, 2} <= {row.period for row in log.rows}:
            log.complete_types = _ALL_SPOTTED & {row.type for row in log.rows}
    return log


def _read_captions(log: Log, document: dict[str, Any], identified: dict[str, str]) -> None:
    log.rows.reverse()  # They run newest first, which decides the order within one second.
    with expecting("lineup"):
        soccernet_lineups.add_key_events(log, document, identified)
    teams, squad = list(filter(None, (log.home, log.away))), [player.name for player in log.squad]
    for row in log.rows:
        if row.text and row.narrated:
            live_text.add_facts(row, teams, squad)
    with expecting("lineup"):
        soccernet_lineups.silence_unlisted(log, document)


def _clock(entry: dict[str, Any], half: int | None) -> Clock:
    stamp = next(filter(None, (text_of(entry.get(key)) for key in _TIME_KEYS)), "")
    if not stamp:
        raise InputError("it has no gameTime")
    period, _, time = stamp.rpartition("-")
    if not period and half is None:
        raise InputError(f"{stamp!r} names no half; the file's name must start with 1_ or 2_")
    minutes, _, seconds = time.rpartition(":")  # The data has times such as 00:60.
    return Clock(int(period or half or 0), int(minutes) * MINUTE + parse_time(seconds))


def _spot(place: str, entry: dict[str, Any]) -> Row:
    at, label, team = _clock(entry, None), text_of(entry["label"]), text_of(entry.get("team"))
    if position := text_of(entry.get("position")):
        at = Clock(at.period, round(float(position)))
    row = spotted(place, at, label)
    row.labels = [("visibility", text_of(entry["visibility"]))] if "visibility" in entry else []
    if team.lower() in ENDS:
        row.labels.append(("end", team))
    elif not is_blank(team):
        row.values["team"] = team
    return row


def _caption(place: str, entry: dict[str, Any], half: int | None) -> Row:
    at, label = _clock(entry, half), text_of(entry.get("label"))
    kind = _CAPTION_LABELS.get(label, "")
    if kind == "added_time" and at.ms == 0 and at.period > 1:
        at = Clock(at.period - 1, Periods().length(at.period - 1))  # Stamped with the next period's start.
    elif label == "whistle" and at.ms < 60_000:
        kind = "kickoff"
    elif label == "whistle" and at.ms >= Periods().length(at.period):
        kind = "period_end"
    text = text_of(entry.get("description") or entry.get("query"))
    labels = [(key, text_of(entry[key])) for key in ("label", "short-term") if entry.get(key)]
    labels += [("long-term", text_of(past.get("long-term"))) for past in entry.get("history") or ()]
    return Row(place, at, "", facts_of(kind), labels, text, narrated=label not in _NO_EVENT)

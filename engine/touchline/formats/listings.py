"""Flat exports: CSV, chapters, and SoccerNet's prediction files."""

import csv
import io
import json
import re
from collections.abc import Callable
from functools import partial

from touchline.errors import OutputError
from touchline.formats import own_json
from touchline.formats.log import text_of
from touchline.formats.table import FORMULA_STARTS
from touchline.languages.slots import Phrase, event_label
from touchline.languages.wordbook import Wordbook
from touchline.match.clock import LONGEST_TIME, SECOND, format_time
from touchline.match.event_types import ALWAYS, FACT_NAMES, ROLES, worth
from touchline.match.lines import Entry
from touchline.match.report import Report

_CHAPTER_LEAD_MS = _SHORTEST_CHAPTER_MS = 10 * SECOND
_FEWEST_CHAPTERS = 3
_PLACEHOLDERS = dict.fromkeys(ROLES, "[PLAYER]") | {"manager": "[COACH]", "referee": "[REFEREE]"}
_SPOTTING_LABELS = {
    "goal": "Goal", "own_goal": "Goal", "kickoff": "Kick-off", "corner": "Corner", "penalty": "Penalty",
    "foul": "Foul", "offside": "Offside", "substitution": "Substitution", "throw_in": "Throw-in",
    "clearance": "Clearance", "goal_kick": "Clearance", "yellow_card": "Yellow card", "red_card": "Red card",
    "second_yellow": "Yellow->red card",
}  # fmt: skip


def narrated(report: Report) -> list[Entry]:
    return [entry for entry in report.counted if entry.event.narrated]


def title(entry: Entry, report: Report) -> str:
    """`Goal: A. Example (Northfield) 1-0`."""
    moment, team = entry.moment, report.match.team(entry.moment.side)
    words, disallowed = Wordbook(report.match.language).words, moment.facts.get("outcome") == "disallowed"
    kind = words(Phrase("type_disallowed_goal") if disallowed else event_label(moment.type))
    who = f"{moment.player} ({team})" if moment.player and team else moment.player or team
    score = " " + words("{}-{}".format(*moment.score)) if moment.scores and moment.score else ""
    return text_of(f"{kind[:1].upper()}{kind[1:]}{f': {who}' if who else ''}{score}")


def write_csv(report: Report, context: bool = True) -> str:
    entries = narrated(report)
    stated = {name for entry in entries for name in entry.moment.facts} - {"view", "seen"}
    details = [name for name in FACT_NAMES if name in stated - {"type", "team", "player", "score"}]
    # A name that was worked out has a column of its own, so that importing the file does not state it.
    inferred = sorted({f"inferred_{name}" for entry in entries for name in entry.moment.inferred})
    lines = ("description", "context", "commentary", "links")
    # The score takes two columns, because a spreadsheet reads 2-1 as a date.
    first = (
        "id",
        "period",
        "clock",
        "clock_s",
        "video_s",
        "type",
        "team",
        "player",
        "home_score",
        "away_score",
    )
    out = io.StringIO()
    writer = csv.DictWriter(out, (*first, *details, *inferred, *lines), extrasaction="ignore")
    writer.writeheader()
    for entry in entries:
        moment = entry.moment
        row = moment.facts | own_json.record(entry, report.match, context)
        row["team"] = row["team"] or moment.side
        row |= {f"inferred_{name}": row.pop(name) for name in moment.inferred}
        row["home_score"], row["away_score"] = moment.score or (None, None)
        row["clock"] = report.match.periods.display(moment.clock) if moment.clock else None
        row["links"] = " ".join(str(link.event) for link in entry.links)
        writer.writerow({name: _guarded(value) for name, value in row.items()})
    return "\ufeff" + out.getvalue()  # Without the mark, Excel reads UTF-8 as a legacy code page.


def _guarded(value: object) -> object:
    """A spreadsheet must not run a player's name as a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS) else value


def write_chapters(report: Report, context: bool = True) -> str:
    """Video sites want three or more, from 0:00 and each 10 s long. Lesser events make up the number."""
    entries = [
        entry
        for entry in narrated(report)
        if not report.match.videos
        or (entry.moment.video_ms is not None and report.match.locate(entry.moment.video_ms))
    ]
    latest = max(report.match.duration_ms - _SHORTEST_CHAPTER_MS, 0) if report.match.videos else LONGEST_TIME
    chapters = _chapters(report, [e for e in entries if worth(e.moment.facts) >= ALWAYS], latest)
    if len(chapters) < _FEWEST_CHAPTERS:
        chapters = _chapters(report, entries, latest)
    step = 3 * _SHORTEST_CHAPTER_MS
    while len(chapters) < _FEWEST_CHAPTERS and chapters[-1][0] + _SHORTEST_CHAPTER_MS <= latest:
        room = (latest - chapters[-1][0]) // (_FEWEST_CHAPTERS - len(chapters))
        start = chapters[-1][0] + max(min(step, room), _SHORTEST_CHAPTER_MS) // SECOND * SECOND
        chapters.append((start, [Wordbook(report.match.language).words(Phrase("chapter_rest"))]))
    if len(chapters) == 2 and chapters[1][0] >= 2 * _SHORTEST_CHAPTER_MS:
        before = Wordbook(report.match.language).words(Phrase("chapter_before"))
        chapters.insert(1, (max(chapters[1][0] - step, _SHORTEST_CHAPTER_MS), [before]))
    return "".join(f"{format_time(start)} {' / '.join(titles)}\n" for start, titles in chapters)


def _chapters(report: Report, entries: list[Entry], latest: int) -> list[tuple[int, list[str]]]:
    chapters = [(0, [text_of(report.match.title)])]
    for entry in entries:
        start = min(max(0, entry.moment.position - _CHAPTER_LEAD_MS), latest) // SECOND * SECOND
        if start - chapters[-1][0] < _SHORTEST_CHAPTER_MS:
            chapters[-1][1].append(title(entry, report))
        else:
            chapters.append((start, [title(entry, report)]))
    return chapters


def write_captions(report: Report, context: bool = True) -> str:
    lines = ((entry, entry.commentary if context else entry.description) for entry in narrated(report))
    anonymise = _anonymiser(report)
    return _predictions(
        report, [(entry, {"label": "comments", "comment": anonymise(text)}) for entry, text in lines if text]
    )


def _anonymiser(report: Report) -> Callable[[str], str]:
    """SoccerNet scores text with [PLAYER], [TEAM], [COACH] and [REFEREE] in place of names."""
    match, marks = report.match, dict[str, str]()
    stated = [item for entry in report.counted for item in entry.moment.facts.items()]
    for role, name in (*(("player", player.name) for player in match.squad), *stated):
        if mark := _PLACEHOLDERS.get(role):
            words = name.split()
            endings = (" ".join(words[index:]) for index in range(len(words)))
            marks |= {ending: mark for ending in endings if ending == name or not ending.islower()}
    marks |= dict.fromkeys(filter(None, (match.home, match.away)), "[TEAM]")
    names = "|".join(map(re.escape, sorted(marks, key=len, reverse=True))) or "(?!)"
    return partial(re.compile(rf"(?<!\w)(?:{names})(?!\w)").sub, lambda found: marks[found[0]])


def write_spotting(report: Report, context: bool = True) -> str:
    labels = ((entry, _spotting_label(entry)) for entry in report.counted)
    return _predictions(report, [(entry, {"label": label}) for entry, label in labels if label])


def _spotting_label(entry: Entry) -> str | None:
    kind, outcome = entry.moment.type, entry.moment.facts.get("outcome")
    if kind == "shot":
        on_target = outcome in ("saved", "on_target")
        return ("Shots on target" if on_target else "Shots off target") if outcome else None
    if kind == "free_kick":
        at_goal = outcome in ("saved", "on_target", "off_target", "woodwork", "blocked")
        return "Direct free-kick" if at_goal else "Indirect free-kick"
    return None if outcome == "disallowed" else _SPOTTING_LABELS.get(kind or "")


def _predictions(report: Report, items: list[tuple[Entry, dict[str, str]]]) -> str:
    predictions = []
    for entry, fields in items:
        clock = entry.moment.clock
        if clock is None:
            raise OutputError(
                f"no kick-off is known for {format_time(entry.moment.position)}; "
                "SoccerNet counts from it, so give --kickoff PERIOD=TIME"
            )
        minutes, seconds = divmod(clock.ms // SECOND, 60)
        when = {"gameTime": f"{clock.period} - {minutes:02}:{seconds:02}", "position": str(clock.ms)}
        predictions.append(
            when | {"half": str(clock.period), "confidence": str(entry.event.confidence)} | fields
        )
    sources = [*(part.path.as_posix() for part in report.match.videos), *report.match.imports, ""]
    game = "/".join(sources[0].replace("\\", "/").split("/")[-4:-1])  # league/season/match
    is_soccernet = game.split("/")[-1][:4].isdecimal() and " - " in game
    document = {"UrlLocal": game if is_soccernet else report.match.title, "predictions": predictions}
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"

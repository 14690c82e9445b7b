"""The pieces of an answer's sentences."""

import datetime
from collections.abc import Sequence
from typing import Any, NamedTuple

from touchline.formats.dates import in_words, month_span
from touchline.statistics.competitions import with_article
from touchline.statistics.queries import Count, Selection
from touchline.statistics.questions import ANY_LEAGUE, MEASURES, OUTCOMES, Question
from touchline.statistics.views import Row

Counts = dict[str, Count]
VENUES = {"home": "at home", "away": "away from home"}
_DAY = datetime.timedelta(days=1)
_RESULTS = {"W": "won", "D": "drawn", "L": "lost"}


class Told(NamedTuple):
    value: Any
    text: str
    rows: list[Row] | None = None
    """If not all that were counted."""


def joined(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def matches(count: int) -> str:
    return f"{count} match{'es' * (count != 1)}"


def figure(value: float) -> str:
    return f"{value:.2f}" if isinstance(value, float) else str(value)


def subject(chosen: Selection) -> str:
    question = chosen.question
    rivals = {game["opponent"] for game in chosen.games}
    rival = rivals.pop() if len(rivals) == 1 else None
    if question.whose == "opponents":
        return rival or f"The opponents of {question.teams[0]}"
    if question.whose == "both":
        return f"{question.teams[0]} and {rival or 'their opponents'}"
    return question.player or question.teams[0]


def deeds(counts: Counts, games: int) -> str:
    """`scored 3 goals and made at least 1 assist`."""
    phrases: dict[str, list[str]] = {}
    for name, count in counts.items():
        measure, partial = MEASURES[name], count.known < games
        if name == "goal_difference":
            phrases.setdefault("had", []).append(f"a goal difference of {count.value:+}")
            continue
        noun = "" if measure.one == "match" and phrases else measure.one if count.value == 1 else measure.many
        least, unsure = ("at least ", "") if count.value else ("", " that the library knows of")
        amount = figure(count.value) if count.value else "no" if noun else "none"
        said = f"{least * partial}{amount} {noun}".strip() + unsure * partial
        phrases.setdefault(measure.verb, []).append(said)
    return joined([f"{verb} {joined(amounts)}" for verb, amounts in phrases.items()])


def setting(chosen: Selection) -> str:
    """All that follows the figures: the limits, a player's team, and the matches."""
    question = chosen.question
    club = f" for {joined(question.teams)}" if question.player else ""
    return f"{narrowed(question)}{club}{scope(question, chosen.games)}"


def narrowed(question: Question) -> str:
    return "".join(f" {limit.words}" for limit in question.limits)


def meeting(game: Row) -> str:
    return f"against {game['opponent']}{dated(game)}"


def dated(game: Row) -> str:
    return f" on {in_words(datetime.date.fromisoformat(game['date']))}" if game["date"] else ""


def scope(question: Question, games: list[Row]) -> str:
    """Every qualifier as it was understood, and what stood in for those that were not given."""
    venue = VENUES.get(question.venue or "")
    if len(games) == 1:
        game = games[0]
        rival = {"own": f" against {game['opponent']}", "opponents": f" against {game['team']}", "both": ""}
        return f"{f' {venue}' if venue else ''}{rival[question.whose]}{dated(game)}"
    held = sorted({game["competition"] for game in games if game["competition"]})
    named = "league" if question.competition == ANY_LEAGUE else question.competition
    competitions = held if all(game["competition"] for game in games) else []
    seasons = sorted({game["season"] for game in games if game["season"]})
    parts = [venue]
    of_matches = question.form == "count" and OUTCOMES.issuperset(question.measures) and not venue
    if question.result:
        parts.append(f"in {matches(len(games)) if games else 'matches'} {_RESULTS[question.result]}")
    if counted_off := question.last or question.first:
        count = counted_off if question.result else len(games)
        end = "last" if question.last else "first"
        parts.append(f"of the {end} {count}" if of_matches else f"in the {end} {matches(count)}")
    if question.opponent:
        meets = "against" if question.whose == "own" else f"of {question.teams[0]} v"
        unsaid = games and not (counted_off or question.result or "played" in question.measures)
        parts.append(f"{meets} {question.opponent}" + f" ({matches(len(games))})" * bool(unsaid))
    if competitions or named:
        parts.append("in " + joined([with_article(name) for name in competitions or [named or ""]]))
    if question.season or (seasons and not question.since):
        undated = sum(not game["season"] for game in games)
        parts.append(f"in {question.season or joined(seasons)}")
        parts.append(f"and {matches(undated)} with no date" if undated else None)
    if question.since and question.since + _DAY == question.before:
        parts.append(f"on {in_words(question.since)}")
    elif question.since and question.before:
        first, last = question.since, question.before - _DAY
        month = (first, last) == month_span(first.year, first.month)
        parts.append(
            f"in {in_words(first).partition(' ')[2]}"
            if month
            else f"from {in_words(first)} to {in_words(last)}"
        )
    else:
        parts.append(f"from {in_words(question.since)}" if question.since else None)
        parts.append(f"before {in_words(question.before)}" if question.before else None)
    return "".join(f" {part}" for part in parts if part)


def result(game: Row) -> str | None:
    return game["result"] and f"{game['result']} {game['goals_for']}-{game['goals_against']}"


def minute(row: Row) -> str:
    return f"{row['minute']}{'+' * bool(row['added_time'])}'" if row.get("minute") else ""


def row_in_words(row: Row) -> str:
    meets = "at" if row["venue"] == "away" else "v"
    start = f"{row['date'] or 'no date'}  {row['team']} {meets} {row['opponent']}"
    if "result" in row:
        shown = (n for n in row if n in MEASURES and MEASURES[n].kind not in ("", "goals") and row[n])
        totals = (f", {MEASURES[name].many}: {row[name]}" for name in shown)
        return f"{start}  {result(row) or 'result unknown'}{''.join(totals)}"
    parts = minute(row), row.get("type", "").replace("_", " "), row["player"]
    assist = f", set up by {row['assist']}" if row.get("assist") else ""
    return f"{start}  {' '.join(filter(None, parts))}{assist}"

"""Answers a typed question in words, saying what was counted and how much may be missing."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace

from touchline.formats.dates import in_words
from touchline.match.names import plain, team_key
from touchline.statistics import player_answers, result_answers, sum_answers
from touchline.statistics.competitions import known as known_names
from touchline.statistics.phrases import Counts, Told, joined, matches, row_in_words, scope
from touchline.statistics.queries import Query, Selection
from touchline.statistics.questions import BY_PLAYER, MEASURES, Answer, Form, Question, Refused
from touchline.statistics.views import Row, Statistics

_MOST_LISTED = 40
_FORMS: dict[Form, Callable[[Selection, Counts], Told]] = {
    "count": sum_answers.total,
    "average": sum_answers.average,
    "ratio": sum_answers.ratio,
    "split": sum_answers.split,
    "list": player_answers.listed,
    "when": player_answers.listed,
    "headcount": player_answers.headcount,
    "leader": player_answers.leader,
    "best_rate": player_answers.best_rate,
    "occasions": sum_answers.occasions,
    "results": result_answers.results,
    "half_time": result_answers.half_time,
    "best": result_answers.best,
    "earliest": result_answers.occasion,
    "latest": result_answers.occasion,
    "run": result_answers.run,
}
_BY_EVENT = ("list", "when", "headcount", "leader", "best_rate", "earliest", "latest")
_IN_ORDER = ("earliest", "latest", "run")


def answer(statistics: Statistics, question: Question) -> Answer:
    if question.form == "profile":
        return _profile(statistics, question)
    chosen, undated = _chosen(statistics, question)
    question, games = chosen.question, len(chosen.games)
    counts = _counts(chosen)
    if games and not any(count.held for count in counts.values()):
        where = f"{joined(question.teams)}{scope(question, chosen.games)}"
        raise Refused(f"the library has no {_lacking(question)} for {where}")
    counts = {name: count for name, count in counts.items() if count.held or not games}
    told, whole = _FORMS[question.form](chosen, counts), chosen.whole()
    queries, rows = _evidence(chosen, counts)
    rows = rows if told.rows is None else told.rows
    all_asked_for = games == 1 or games in (question.last, question.first)
    doubt = f"That is from the {matches(games)} in the library, which may not be all."
    notes = [] if whole or all_asked_for else [doubt]
    if (known := min(count.known for count in counts.values())) < games:
        share = f"are complete for {known or 'none'} of the {matches(games)}"
        notes.append(f"The figures {share}." if games > 1 else "The log of that match may not hold them all.")
    first = next(iter(counts))
    if (
        question.form == "list"
        and question.whose != "both"
        and (stated := chosen.count(first).value) > counts[first].value
    ):
        notes.append(f"With the match totals, which name no events, there are {stated}.")
    if missing := [
        _lacking(replace(question, measures=(name,))) for name in question.measures if name not in counts
    ]:
        notes.append(f"The library has no {joined(list(dict.fromkeys(missing)))} for them.")
    if "minutes" in counts:
        notes.append("Minutes follow the logged substitutions, and leave out added time.")
    if undated:
        notes.append(f"That leaves out {matches(undated)} with no date.")
    listing = "".join(f"\n  {row_in_words(row)}" for row in rows[:_MOST_LISTED])
    listing += f"\n  and {len(rows) - _MOST_LISTED} more" if len(rows) > _MOST_LISTED else ""
    itemised = question.form in ("list", "when", "results") and not (
        MEASURES[first].squad or first.startswith("passes")
    )
    return Answer(
        told.value,
        " ".join((told.text, *notes)) + listing * itemised,
        ";\n".join(map(str, queries)),
        [{name: cell for name, cell in row.items() if name not in ("game", "added_time")} for row in rows],
        whole and known == games and not missing and not undated,
    )


def _chosen(statistics: Statistics, question: Question) -> tuple[Selection, int]:
    """The matches in question, and how many more might be if they had a date."""
    chosen, who = Selection(statistics, question), joined(question.teams)
    counted_off, undated = question.last or question.first, 0
    if counted_off or question.season or question.since or question.before or question.form in _IN_ORDER:
        every = chosen.but(season=None, since=None, before=None, last=None, first=None).games
        undated = sum(not game["date"] for game in every)
        if undated == len(every) == 1 and not (question.season or question.since or question.before):
            return chosen.but(last=None, first=None), 0
        if undated and undated == len(every):
            raise Refused(f"the {matches(undated)} of {who} in the library cannot be placed without a date")
        if undated:
            chosen = chosen.but(games=tuple(game["game"] for game in chosen.games if game["date"]))
    narrowed = counted_off or question.opponent or question.since or question.result
    if not chosen.games and (narrowed or question.form not in ("count", "list") or not chosen.seasons()):
        raise Refused(
            f"the library holds no match of {who}{scope(replace(question, last=None, first=None), [])}"
        )
    return chosen, undated


def _lacking(question: Question) -> str:
    measure = MEASURES[question.measures[0]]
    if measure.squad:
        return "line-ups with starters and named substitutions" if measure.amount else "line-ups"
    if not measure.events:
        return "results"
    what = "shot outcomes" if "outcome" in measure.needs and measure.kind == "shots" else measure.many
    if question.limits:
        return f"record of {what} {' '.join(limit.words for limit in question.limits)}"
    by_player = question.player or question.form in BY_PLAYER
    return f"{what}{' by player' * bool(by_player and not measure.needs)}"


def _counts(chosen: Selection) -> Counts:
    question, counts = chosen.question, {}
    for name in question.measures:
        measure = chosen.measure(name)
        if question.form in _BY_EVENT and (question.whose == "both" or question.form in BY_PLAYER):
            counts[name] = chosen.events(measure)
            continue
        counts[name] = count = (chosen.but(whose="own") if question.whose == "both" else chosen).count(name)
        if question.form in _BY_EVENT and measure.column and not (question.player or question.limits):
            logged = chosen.events(measure) if measure.events else None
            if logged and logged.held and question.form in ("list", "when"):
                counts[name] = logged
            else:
                counts[name] = replace(count, rows=[row for row in count.rows if row[name]])
    return counts


def _evidence(chosen: Selection, counts: Counts) -> tuple[list[Query], list[Row]]:
    """The events behind an answer where they add up to it, since those open the video; else its matches."""
    question, (name, first) = chosen.question, next(iter(counts.items()))
    if question.form == "results":
        return [chosen.per_game(())], chosen.per_game(()).run(chosen.statistics)
    if len(counts) > 1 and not question.player and not question.limits and MEASURES[name].column:
        apart = (count.query for each, count in counts.items() if not MEASURES[each].column)
        return [table := chosen.per_game(tuple(counts)), *apart], table.run(chosen.statistics)
    if len(counts) == 1 and MEASURES[name].events and question.form not in _BY_EVENT:
        logged = chosen.events(chosen.measure(name))
        if logged.value >= first.value:
            return [logged.query], logged.rows
    return [c.query for c in counts.values()], [row for count in counts.values() for row in count.rows]


def person(statistics: Statistics, player: str, teams: Sequence[str]) -> tuple[Query, list[Row]]:
    """The rows of the player tables that can be this player. One that names another club is a namesake."""

    def club(name: str) -> str:
        return team_key(known_names("clubs").get(team_key(name), name))

    query = Query(
        "SELECT DISTINCT player, team, nationality, height_cm, born, position FROM people WHERE spelling = ?",
        (plain(player),),
    )
    rows = query.run(statistics)
    own = [row for row in rows if row["team"] and club(row["team"]) in map(club, teams)]
    return query, own or [row for row in rows if not (row["team"] and teams)]


def only(rows: list[Row], column: str) -> str | int | None:
    """The value on which the rows agree."""
    values = {row[column] for row in rows} - {None}
    return values.pop() if len(values) == 1 else None


def age(born: str, day: datetime.date) -> int:
    return day.year - int(born[:4]) - (day.isoformat()[5:] < born[5:])


def _profile(statistics: Statistics, question: Question) -> Answer:
    assert question.player
    query, rows = person(statistics, question.player, question.teams)
    day, values = question.since or datetime.date.today(), {}
    for name in question.measures:
        value = only(rows, "born" if name == "age" else name)
        if value is None:
            what = name.removesuffix("_cm").replace("born", "date of birth")
            raise Refused(f"the player tables do not settle the {what} of {question.player}")
        values[name] = age(str(value), day) if name == "age" else value
    labels = {"height_cm": "{} cm tall", "born": "born on {}", "age": f"aged {{}} on {in_words(day)}"}
    told = [labels.get(name, f"{name} {{}}").format(value) for name, value in values.items()]
    single = next(iter(values.values())) if len(values) == 1 else values
    return Answer(single, f"{question.player}: {', '.join(told)}.", str(query), rows, True)

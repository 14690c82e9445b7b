"""Answers a typed question in words, saying what was counted and how much may be missing."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from touchline.formats.dates import in_words
from touchline.match.names import plain, team_key
from touchline.statistics.competitions import known as known_names
from touchline.statistics.competitions import with_article
from touchline.statistics.queries import Count, Query, Selection
from touchline.statistics.questions import ANY_LEAGUE, MEASURES, Answer, Question, Refused
from touchline.statistics.views import Row, Statistics

_DAY = datetime.timedelta(days=1)
_MOST_LISTED = 40
_VENUES = {"home": "at home", "away": "away from home"}


def answer(statistics: Statistics, question: Question) -> Answer:
    if question.form == "profile":
        return _profile(statistics, question)
    chosen = Selection(statistics, question)
    if not chosen.games and not chosen.seasons():
        raise Refused(f"the library holds no match of {joined(question.teams)}{_scope(question, [])}")
    counts = _counts(chosen)
    games, scope = len(chosen.games), _scope(question, chosen.games)
    if games and not any(count.held for count in counts.values()):
        what = MEASURES[name].many if (name := question.measures[0]) in MEASURES else "line-ups"
        what = "results" if what == "matches" else what
        raise Refused(
            f"the library has no {what} for the {_matches(games)} of {joined(question.teams)}{scope}"
        )
    counts = {name: count for name, count in counts.items() if count.held or not games}
    whole, first = chosen.whole(), next(iter(counts.values()))
    value, text = _told(chosen, counts)
    queries, rows = [count.query for count in counts.values()], first.rows
    if question.form == "results":
        queries, rows = [chosen.per_game(())], chosen.per_game(()).run(statistics)
    elif len(counts) > 1 and question.player:
        rows = [row for count in counts.values() for row in count.rows]
    elif len(counts) > 1:
        queries = [
            chosen.per_game(tuple(counts)),
            *(c.query for n, c in counts.items() if not MEASURES[n].column),
        ]
        rows = queries[0].run(statistics)
    notes = [] if whole else [f"That is from the {_matches(games)} in the library, which may not be all."]
    if (known := min(count.known for count in counts.values())) < games:
        notes.append(f"The figures are complete for {known or 'none'} of the {_matches(games)}.")
    if question.form == "list" and (stated := chosen.count(question.measures[0]).value) > first.value:
        notes.append(f"With the match totals, which name no events, there are {stated}.")
    if missing := [MEASURES[name].many for name in question.measures if name in MEASURES.keys() - counts]:
        notes.append(f"The library has no {joined(missing)} for them.")
    listing = "".join(f"\n  {_row_in_words(row)}" for row in rows[:_MOST_LISTED])
    listing += f"\n  and {len(rows) - _MOST_LISTED} more" if len(rows) > _MOST_LISTED else ""
    return Answer(
        value,
        " ".join((f"{text}{scope}.", *notes)) + (listing if question.form in ("list", "results") else ""),
        ";\n".join(map(str, queries)),
        [{name: cell for name, cell in row.items() if name != "game"} for row in rows],
        whole and known == games and not missing,
    )


def _counts(chosen: Selection) -> dict[str, Count]:
    question = chosen.question
    if question.form == "appearances":
        return {question.measures[0]: chosen.appearances()}
    counts = {name: chosen.count(name) for name in question.measures}
    for name, count in counts.items() if question.form in ("list", "leader") else ():
        measure = MEASURES[name]
        logged = chosen.events(measure) if measure.events else None
        if (logged and (question.form == "leader" or (logged.held and measure.column != "goals_for"))) or (
            logged and logged.value == count.value
        ):
            counts[name] = logged
        elif not logged:
            counts[name] = replace(count, rows=[row for row in count.rows if row[name]])
    return counts


def _told(chosen: Selection, counts: dict[str, Count]) -> tuple[object, str]:
    question, games = chosen.question, len(chosen.games)
    who = question.player or question.teams[0]
    club = f" for {joined(question.teams)}" if question.player else ""
    name, count = next(iter(counts.items()))
    if question.form == "appearances":
        least = "at least " * (count.known < games)
        verb = "started" if name == "starts" else "played"
        return count.value, f"{who} {verb} {least}{_matches(count.value)}{club}"
    if question.form == "leader":
        tallies = Counter(filter(None, (row[MEASURES[name].role] for row in count.rows)))
        most = max(tallies.values(), default=0)
        leaders = sorted(player for player, tally in tallies.items() if tally == most)
        led = f"{joined(leaders)} {MEASURES[name].verb} the most {MEASURES[name].many} ({most})"
        return leaders, f"{led if leaders else 'Nobody is logged with any ' + MEASURES[name].many} for {who}"
    if question.form == "average":
        if count.known < games or not games:
            raise Refused(f"the {MEASURES[name].many} are known for only {count.known} of {_matches(games)}")
        mean = round(count.value / games, 2)
        return mean, f"{who} {MEASURES[name].verb} {mean:g} {MEASURES[name].many} a match"
    phrases: dict[str, list[str]] = {}
    for name, count in counts.items():
        measure, least = MEASURES[name], "at least " * (count.known < games and count.value > 0)
        noun = "" if measure.one == "match" and phrases else measure.one if count.value == 1 else measure.many
        unsure = " that the library knows of" * (count.known < games and not count.value)
        phrases.setdefault(measure.verb, []).append(f"{least}{count.value} {noun}{unsure}".strip())
    text = f"{who} {joined([f'{verb} {joined(amounts)}' for verb, amounts in phrases.items()])}{club}"
    if question.form == "results":
        return [_result(game) for game in chosen.games], text
    values = {name: count.value for name, count in counts.items()}
    return values if len(question.measures) > 1 else count.value, text


def joined(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _matches(count: int) -> str:
    return f"{count} match{'es' * (count != 1)}"


def _scope(question: Question, games: list[Row]) -> str:
    """Every qualifier as it was understood, and what stood in for those that were not given."""
    held = sorted({game["competition"] for game in games if game["competition"]})
    named = "league" if question.competition == ANY_LEAGUE else question.competition
    competitions = held if all(game["competition"] for game in games) else []
    seasons = sorted({game["season"] for game in games if game["season"]})
    parts = [_VENUES.get(question.venue or ""), question.opponent and f"against {question.opponent}"]
    if question.last or question.first:
        parts.append(f"in the {'last' if question.last else 'first'} {_matches(len(games))}")
    if competitions or named:
        parts.append("in " + joined([with_article(name) for name in competitions or [named or ""]]))
    if question.season or (seasons and not question.since):
        parts.append(f"in {question.season or joined(seasons)}")
    if question.since and question.since + _DAY == question.before:
        parts.append(f"on {in_words(question.since)}")
    else:
        parts.append(f"from {in_words(question.since)}" if question.since else None)
        parts.append(f"before {in_words(question.before)}" if question.before else None)
    return "".join(f" {part}" for part in parts if part)


def _result(game: Row) -> str | None:
    return game["result"] and f"{game['result']} {game['goals_for']}-{game['goals_against']}"


def _shown_totals(row: Row) -> list[str]:
    return [
        name for name in row if name in MEASURES and MEASURES[name].kind not in ("", "goals") and row[name]
    ]


def _row_in_words(row: Row) -> str:
    meets = "at" if row["venue"] == "away" else "v"
    start = f"{row['date'] or 'no date'}  {row['team']} {meets} {row['opponent']}"
    if "type" not in row:
        totals = (f", {MEASURES[name].many}: {row[name]}" for name in _shown_totals(row))
        return f"{start}  {_result(row) or 'result unknown'}{''.join(totals)}"
    parts = row["minute"] and f"{row['minute']}'", row["type"].replace("_", " "), row["player"]
    return f"{start}  {' '.join(filter(None, parts))}"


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

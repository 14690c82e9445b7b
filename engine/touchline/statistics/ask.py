"""A question in plain English, answered from the statistics with no language model."""

import datetime
from dataclasses import replace

from touchline.formats.dates import in_words
from touchline.library import Library
from touchline.match.names import plain
from touchline.statistics.answers import answer
from touchline.statistics.competitions import season_from
from touchline.statistics.intents import intent
from touchline.statistics.ledger import refresh
from touchline.statistics.own_club import only_pair, own_club
from touchline.statistics.parser import Parser
from touchline.statistics.parts import Anchor, Parts
from touchline.statistics.phrases import joined
from touchline.statistics.queries import Selection, marks
from touchline.statistics.questions import ANY_LEAGUE, Answer, Form, NotUnderstood, Question, Refused
from touchline.statistics.spellings import doubts
from touchline.statistics.tokens import tokenise
from touchline.statistics.views import Row, Statistics

_AS_PARSED = (
    "opponent", "competition", "season", "since", "before", "venue", "last", "first", "result", "limits",
    "split", "whose", "top",
)  # fmt: skip
_NEAR = datetime.timedelta(days=2)
"""People date `before the match on ...` by its eve, or in another time zone."""


def ask(library: Library, text: str, before: datetime.date | None = None) -> Answer:
    """Raises `Refused` rather than answer another question than the one asked."""
    refresh(library)
    with Statistics(library, before) as statistics:
        latest = statistics.rows("SELECT max(season) AS season FROM team_games")[0]["season"]
        parts = Parser(tokenise(library, text), own_club(library), only_pair(library), latest).parts
        form, measures = intent(parts)
        players = [parts.players, *parts.compared]
        answers = [
            _answer(library, statistics, replace(parts, players=each), form, measures) for each in players
        ]
    if not parts.compared:
        return answers[0]
    return Answer(
        [found.value for found in answers],
        " ".join(found.answer.partition("\n")[0] for found in answers),
        ";\n".join(found.sql for found in answers),
        [row for found in answers for row in found.rows],
        all(found.complete for found in answers),
    )


def _answer(
    library: Library, statistics: Statistics, parts: Parts, form: Form, measures: tuple[str, ...]
) -> Answer:
    if parts.pair:
        played = {spell["team"] for spell in _spells(statistics, parts)} & set(parts.pair)
        if len(played) != 1:
            raise Refused(f"say whether that is a player of {' or of '.join(parts.pair)}")
        parts.team, parts.opponent = parts.pair if parts.pair[0] in played else parts.pair[::-1]
    question = Question(measures, (parts.team,) if parts.team else (), form=form)
    question = replace(question, **{name: getattr(parts, name) for name in _AS_PARSED})
    question = _of_profile(question, parts) if form == "profile" else _resolved(statistics, question, parts)
    found = answer(statistics, question)
    names = {*question.teams, question.player, question.opponent}
    for doubt in doubts(library):
        if names & {doubt.name, *doubt.rivals} and doubt.team in ("", *question.teams):
            text, _, listing = found.answer.partition("\n")
            note = f"{text} {doubt.question} Until that is settled they count apart.\n{listing}"
            found = replace(found, answer=note.rstrip(), complete=False)
    return found


def _of_profile(question: Question, parts: Parts) -> Question:
    on_a_day = question.since and question.before and (question.before - question.since).days == 1
    limited = parts.opponent or parts.competition or parts.season or parts.venue or parts.last or parts.first
    if limited or parts.anchor or parts.relative_season or ((parts.since or parts.before) and not on_a_day):
        raise NotUnderstood("a player's details take no season or match")
    if len({plain(name) for name in parts.players}) > 1:
        raise Refused(f"that could be {' or '.join(sorted(parts.players))}; say which")
    return replace(question, player=min(parts.players))


def _resolved(statistics: Statistics, question: Question, parts: Parts) -> Question:
    spells = _spells(statistics, parts)
    teams = question.teams or tuple({spell["team"] for spell in spells})
    if parts.relative_season and not question.season:
        held = Selection(statistics, replace(question, teams=teams)).seasons()
        latest = max(filter(None, (row["season"] for row in spells or held)), default=None)
        if not latest:
            raise Refused(f"the library holds no dated match of {joined(teams)}")
        year = int(latest[:4]) - (parts.relative_season == "last")
        question = replace(question, season=season_from(year) if "-" in latest else str(year))
    if parts.players:
        question = _with_player(question, parts, spells)
    if question.opponent in question.teams and len(question.teams) == 1:
        raise Refused(f"{question.opponent} cannot be its own opponent")
    if question.opponent and not statistics.rows(
        "SELECT 1 FROM team_games WHERE team = ? LIMIT 1", [parts.opponent]
    ):
        raise Refused(f"the library holds no match of {question.opponent}")
    if parts.anchor:
        _place(statistics, question, parts.anchor, parts)
        question = replace(question, since=parts.since, before=parts.before)
        played = {game["competition"] for game in Selection(statistics, question).games}
        if (
            (named := parts.anchor.competition) not in (None, ANY_LEAGUE)
            and not parts.competition
            and played - {named}
        ):
            raise Refused(f"say whether only matches in {named} count, by naming it apart from that match")
    if question.since and question.before:
        if question.since >= question.before:
            raise Refused("the span ends before it starts")
        if (question.before - question.since).days == 1 and not Selection(statistics, question).games:
            raise Refused(f"the library holds no such match on {in_words(question.since)}")
    return question


def _spells(statistics: Statistics, parts: Parts) -> list[Row]:
    """Each player who may be meant, by team and season."""
    names = tuple(sorted(parts.players))
    rows = statistics.rows(
        "SELECT player, team, season, competition, min(date) AS first, max(date) AS last FROM appearances "
        f"WHERE player IN ({marks(names)}) GROUP BY 1, 2, 3, 4 ORDER BY first",
        names,
    )
    rows = [row for row in rows if parts.team in (None, row["team"])]
    if names and not rows:
        club = f" for {parts.team}" if parts.team else ""
        raise Refused(f"the library holds no match of {' or '.join(names)}{club}")
    return rows


def _with_player(question: Question, parts: Parts, spells: list[Row]) -> Question:
    spells = [spell for spell in spells if question.season in (None, spell["season"])]
    if not spells:
        raise Refused(
            f"the library holds no match of {' or '.join(sorted(parts.players))} in {question.season}"
        )
    there = {(s["player"], s["team"]) for s in spells if s["competition"] == question.competition}
    spells = [spell for spell in spells if (spell["player"], spell["team"]) in there] or spells
    names, teams = {spell["player"] for spell in spells}, tuple(dict.fromkeys(s["team"] for s in spells))
    # One name at two teams is one person only if it is a full name and the spells do not overlap.
    overlap = any(
        one["team"] != other["team"]
        and (not (one["first"] and other["first"]) or one["first"] <= other["first"] <= one["last"])
        for one in spells
        for other in spells
    )
    if len(names) > 1 or (len(teams) > 1 and (overlap or " " not in min(names))):
        who = sorted({f"{spell['player']} of {spell['team']}" for spell in spells})
        raise Refused(f"that could be {' or '.join(who[:8])}; give the full name and the team")
    return replace(question, player=names.pop(), teams=teams)


def _place(statistics: Statistics, question: Question, anchor: Anchor, parts: Parts) -> None:
    """Check that the match exists as described, and bound the span by it if it has no date."""
    others = {name for names in anchor.teams if names.isdisjoint(question.teams) for name in names}
    if len(others) > 1:
        raise Refused(f"the opponent could be {' or '.join(sorted(others))}; say which")
    wanted = Question(
        (),
        question.teams,
        opponent=min(others, default=None),
        competition=anchor.competition or (None if anchor.date else question.competition),
        season=None if anchor.date else question.season,
        since=anchor.date and anchor.date - _NEAR,
        before=anchor.date and anchor.date + _NEAR + datetime.timedelta(days=1),
        venue=anchor.venue,
    )
    days = [game["date"] for game in Selection(statistics, wanted).games if game["date"]]
    described = f"of {joined(question.teams)}{f' against {wanted.opponent}' if others else ''}"
    if not days:
        raise Refused(
            f"the library holds no such match {described}{f' on {anchor.date}' if anchor.date else ''}"
        )
    if not anchor.date:
        if len(days) > 1:
            raise Refused(f"there are matches {described} on {joined(days[-6:])}; give the date")
        parts.bound(anchor.relation, *[datetime.date.fromisoformat(days[0])] * 2)

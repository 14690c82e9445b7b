"""GameSight's second stage: the most telling points of match state and season, worked into each line."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from touchline.commentary import summaries
from touchline.commentary.article import article
from touchline.commentary.first_release import still_true
from touchline.commentary.match_points import match_points
from touchline.commentary.mentions import Mentions
from touchline.commentary.points import MINOR, TELLING, Point, Wording, topic_of
from touchline.commentary.season_points import Season
from touchline.commentary.situation import Situation
from touchline.commentary.styles import Style
from touchline.library import Library
from touchline.links.relations import RECORDED
from touchline.match.clock import SHOOT_OUT
from touchline.match.event_types import ROLES
from touchline.match.lines import Commentary, Entry, Sentence
from touchline.match.moves import is_attempt
from touchline.match.report import Report
from touchline.match.state import Moment
from touchline.statistics.ledger import fixture_of
from touchline.statistics.spellings import doubts
from touchline.statistics.views import Statistics

_MOST_ADDED = {"live": 2, "broadcast": 3}
"""Sentences after a goal's description. Other events get one fewer."""
_SAID_BY_CONTEXT = {"scored_again": ("brace",)}
_NO_LINE = Commentary(Sentence(""))


def refine(
    library: Library, report: Report, lines: Mapping[int, Commentary], style: Style = "live"
) -> dict[int, Commentary]:
    """The lines with their remarks and passages, and the match report."""
    fixture = fixture_of(library, report)
    if fixture is None:
        return Refiner(report, style).refine(lines)
    with Statistics(library, fixture.date) as statistics:
        return Refiner(report, style, Season(statistics, fixture, doubts(library))).refine(lines)


class Refiner:
    """One pass through one match. A line that was written in this style keeps what is still true."""

    def __init__(self, report: Report, style: Style, season: Season | None = None) -> None:
        self._report, self._style, self._season = report, style, season
        self._least = MINOR if style == "broadcast" else TELLING
        self._state, self._mentions = Situation(report), Mentions(p.name for p in report.match.squad)
        self._wording = Wording(report.match, self._mentions)
        self._summed_up: set[int] = set()
        self._over = False
        self._last_period = _period(report.counted[-1].moment) if report.counted else 0
        kicks = (e.moment for e in reversed(report.counted) if is_attempt(e.moment.facts))
        self._last_kick = next(kicks, None) if self._last_period == SHOOT_OUT else None

    def refine(self, lines: Mapping[int, Commentary]) -> dict[int, Commentary]:
        refined, counted = dict(lines), self._report.counted
        last = next((entry for entry in reversed(counted) if entry.event.id in lines), None)
        before: Moment | None = None
        for entry in counted:
            line = lines.get(entry.moment.event.id)
            if line:
                refined[entry.event.id] = self._line(entry, line, before, entry is last)
                before = entry.moment
            elif entry.moment.facts.get("type") in RECORDED:
                self._state.add(entry.moment.vouched)
        if last and (self._over or self._report.abandoned or self._ends_unmarked()):
            stored = [s for entry in counted if entry.generated for s in entry.generated.article]
            self._state.score = self._report.score
            written = article(self._report, self._state, self._season, stored)
            refined[last.event.id] = replace(refined[last.event.id], article=written)
        return refined

    def _line(self, entry: Entry, line: Commentary, before: Moment | None, last: bool) -> Commentary:
        now, stored = entry.moment.vouched, entry.generated or _NO_LINE
        held = line.stamp.style == self._style
        earlier = stored if stored.stamp.variant == entry.event.variant else _NO_LINE

        def settle(
            part: str, points: Iterable[Point], choose: Callable[..., Iterator[Point]]
        ) -> tuple[Sentence, ...]:
            # A language model's remark is asked for again, from its stored reply.
            said = [sentence for sentence in getattr(earlier, part) if topic_of(sentence)]
            closes = part == "summary" and last and bool(line.stamp.basis)
            if self._style == "brief" or (held and not said and not closes):
                return ()
            true, seed = list(points), (now.event.at, now.event.variant)
            moved_on = part == "summary" and not true and now.type != "period_end"
            if held and said and not moved_on and (kept := self._kept(said, true, now, seed)):
                return kept
            worthy = (p for p in true if p.weight >= self._least and self._wording.is_new(p))
            return tuple(self._wording.say(point, seed, said) for point in choose(worthy))

        opens = now.type == "kickoff" and before is None  # The welcome must not hold up the kick-off's line.
        preface = settle("preface", () if opens else self._preface(now, before), iter)
        self._state.add(now)
        self._mentions.add(name for role, name in line.description.facts if role in ROLES)
        remarks = settle("remarks", self._remarks(now), lambda points: self._most_telling(points, now, line))
        closing = self._preface(now, before) if opens else self._summary(now, last)
        return replace(
            line, preface=preface, remarks=remarks, summary=settle("summary", closing, iter), article=(),
            stamp=replace(line.stamp, style=self._style),
        )  # fmt: skip

    def _kept(
        self, said: Sequence[Sentence], true: Sequence[Point], now: Moment, seed: object
    ) -> tuple[Sentence, ...]:
        """All of them, or none if one has stopped being true."""
        made = [(sentence, self._wording.made_by(sentence, true)) for sentence in said]
        if not all(point or still_true(s, now, self._state, self._report, true) for s, point in made):
            return ()
        return tuple(self._wording.say(point, seed, [s]) if point else s for s, point in made)

    def _preface(self, now: Moment, before: Moment | None) -> Iterator[Point]:
        if self._style != "broadcast":
            return
        if before is None:
            yield from summaries.opening(self._state, self._season)
        elif _period(before) == 1 and _period(now) == 2 and 1 not in self._summed_up:
            yield from summaries.half_time(self._state, whistle=False)

    def _remarks(self, now: Moment) -> Iterator[Point]:
        if now.in_shoot_out:
            last = bool(self._last_kick and self._last_kick.event is now.event)
            yield from summaries.shoot_out(self._report, now, last)
        else:
            yield from match_points(self._state, now)
            yield from self._season.points(self._state, now) if self._season else ()

    def _most_telling(self, points: Iterable[Point], now: Moment, line: Commentary) -> Iterator[Point]:
        relation = dict(line.context.facts).get("relation", "") if line.context else ""
        fresh = (point for point in points if point.topic not in _SAID_BY_CONTEXT.get(relation, ()))
        room = _MOST_ADDED[self._style] - (not now.scores and now.type != "kickoff") - bool(line.context)
        for rank, point in enumerate(sorted(fresh, key=lambda point: -point.weight)):
            if rank < room or point.weight >= 100:
                yield point

    def _summary(self, now: Moment, last: bool) -> Iterable[Point]:
        state, period, points = self._state, _period(now), list[Iterable[Point]]()
        if now.type == "period_end" and period not in self._summed_up and now.ends != "abandoned":
            self._summed_up.add(period)
            if now.ends == "match":
                self._over = True
                points.append(summaries.full_time(state, self._report, self._season, whistle=True))
            elif period == 1:
                points.append(summaries.half_time(state, whistle=True))
            elif period in (2, 4) and self._last_period > period:
                extra = period == 2 and any(_period(entry.moment) in (3, 4) for entry in self._report.counted)
                points.append([Point("to_extra_time" if extra else "to_penalties")])
        if last and self._style == "broadcast" and not self._over and self._ends_unmarked():
            points.append(self._unmarked_end(now))
        return chain(*points)

    def _unmarked_end(self, now: Moment) -> Iterator[Point]:
        later = self._report.counted[self._report.moves.index[now.event.id] + 1 :]
        state = Situation(self._report) if later else self._state
        for entry in self._report.counted if later else ():
            state.add(entry.moment.vouched)
        state.score = self._report.score
        yield from summaries.full_time(state, self._report, self._season, now.type == "period_end")

    def _ends_unmarked(self) -> bool:
        """Whether the match is over, though no event says so. Tags without a goal do not show it goalless."""
        report = self._report
        if report.abandoned or (self._last_period == SHOOT_OUT and not report.winner):
            return False
        played = self._last_period != 1 and (report.moves.dense or any(report.score or ()))
        return bool(report.match.result or played) and report.verdict.whole


def _period(moment: Moment) -> int:
    return moment.clock.period if moment.clock else 0

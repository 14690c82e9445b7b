"""GameSight's second stage: the most telling points of match state and season, worked into each line."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain

from touchline.commentary import summaries
from touchline.commentary.match_points import match_points
from touchline.commentary.points import TELLING, Point, Wording, topics
from touchline.commentary.season_points import Season
from touchline.commentary.situation import Situation
from touchline.commentary.styles import Style
from touchline.languages.en import patterns
from touchline.languages.en.live_text import sentences
from touchline.library import Library
from touchline.match.lines import Commentary, Sentence
from touchline.match.report import Report
from touchline.match.state import Moment
from touchline.statistics.ledger import fixture_of
from touchline.statistics.sheets import spans_the_match
from touchline.statistics.spellings import doubts
from touchline.statistics.views import Statistics

_MOST_FACTS, _MOST_ON_AIR = 2, 3
_DESCRIPTION_SHARE = 0.45
_COUNTS = ("team_count", "team_offences", "ahead_on")
_SAID_BY_CONTEXT = {
    "scored_again": ("brace", "was_scorer"),
    "booked_foul": ("already_booked",),
    "team_cards": ("match_cards",),
    "repeat_corner": ("team_earlier",),
    "pressure": ("team_earlier",),
}


def refine(
    library: Library, report: Report, lines: Mapping[int, Commentary], style: Style = "live"
) -> dict[int, Commentary]:
    """The lines with their remarks and passages."""
    fixture = fixture_of(library, report.match.id)
    if style == "brief":
        return dict(lines)
    if fixture is None:
        return Refiner(report, style).refine(lines)
    with Statistics(library, fixture.date) as statistics:
        return Refiner(report, style, Season(statistics, fixture, doubts(library))).refine(lines)


class Refiner:
    """One pass through one match."""

    def __init__(self, report: Report, style: Style, season: Season | None = None) -> None:
        self._report, self._on_air, self._season = report, style == "broadcast", season
        self._state, self._wording = Situation(report), Wording(report.match.pronouns)
        self._described = self._words = 0
        self._summed_up: set[int] = set()

    def refine(self, lines: Mapping[int, Commentary]) -> dict[int, Commentary]:
        refined, last = dict(lines), None
        for now in (entry.moment.vouched for entry in self._report.counted):
            line = lines.get(now.event.id)
            preface = self._preface(now, last) if line and self._on_air else ()
            self._state.add(now)
            if not line:
                continue
            line = _without_restart(line, now) if self._on_air else line
            remarks, summary = self._remarks(now, line), self._summary(now) if self._on_air else ()
            if now.type == "kickoff" and last is None:
                preface, summary = (), preface  # The opening must not hold up the kick-off's own line.
            refined[now.event.id] = replace(line, remarks=remarks, preface=preface, summary=summary)
            last = now
        if self._on_air and last and self._ends_unmarked(last):
            self._state.score = self._report.score
            closing = self._say(summaries.full_time(self._state, self._season, None, _period(last) > 2), last)
            refined[last.event.id] = replace(
                line := refined[last.event.id], summary=(*line.summary, *closing)
            )
        return refined

    def _say(self, points: Iterable[Point], now: Moment) -> tuple[Sentence, ...]:
        seed = now.event.at, now.event.variant
        said = tuple(self._wording.say(point, seed) for point in points if self._wording.is_new(point))
        self._words += _length(*said)
        return said

    def _preface(self, now: Moment, last: Moment | None) -> tuple[Sentence, ...]:
        if last is None:
            return self._say(summaries.opening(self._state, self._season), now)
        if _period(last) == 1 and _period(now) == 2 and 1 not in self._summed_up:
            return self._say(summaries.half_time(self._state, None), now)
        return ()

    def _summary(self, now: Moment) -> tuple[Sentence, ...]:
        period = _period(now)
        if now.type != "period_end" or period not in (1, 2, 4) or period in self._summed_up:
            return ()
        self._summed_up.add(period)
        if period == 1:
            return self._say(summaries.half_time(self._state, now), now)
        return self._say(summaries.full_time(self._state, self._season, now, period > 2), now)

    def _ends_unmarked(self, last: Moment) -> bool:
        """Whether the match is over, though no event says so."""
        period = _period(last)
        if self._summed_up & ({4} if period > 2 else {2}) or (period > 4 and 2 in self._summed_up):
            return False
        return spans_the_match(self._report)

    def _remarks(self, now: Moment, line: Commentary) -> tuple[Sentence, ...]:
        self._described += _length(line.description)
        self._words += _length(line.description, line.context)
        if now.in_shoot_out:
            return ()
        points = chain(
            match_points(self._state, now), self._season.points(self._state, now) if self._season else ()
        )
        said: list[Sentence] = []
        for point in sorted(filter(self._wording.is_new, points), key=lambda point: -point.worth):
            if _already_told(point, line):
                self._wording.note(point)
                continue
            telling = point.worth >= TELLING and len(said) + bool(line.context) < _MOST_FACTS
            behind = self._on_air and self._described > _DESCRIPTION_SHARE * self._words
            if telling or (behind and len(said) < _MOST_ON_AIR and not _crowds(point, said)):
                said += self._say([point], now)
        return tuple(sorted(said, key=lambda sentence: bool(topics()[sentence.key].get("comment"))))


def _period(moment: Moment) -> int:
    return moment.clock.period if moment.clock else 0


def _length(*sentences: Sentence | None) -> int:
    return sum(len(sentence.text.split()) for sentence in sentences if sentence)


def _without_restart(line: Commentary, now: Moment) -> Commentary:
    """On air, nobody announces each throw-in and goal kick. The wording is kept whole, for reuse."""
    told = line.description
    if not told.wording or "note" in now.facts or now.facts.get("restart") in (None, "penalty"):
        return line
    first, *rest = sentences(told.text)
    slotted = sentences(told.wording)[1:]
    if len(slotted) != len(rest):
        return line
    kept = [
        text for text, wording in zip(rest, slotted, strict=True) if not patterns.BARE_RESTART.search(wording)
    ]
    return replace(line, description=replace(told, text=" ".join((first, *kept))))


def _already_told(point: Point, line: Commentary) -> bool:
    context = dict(line.context.facts) if line.context else {}
    if point.topic == "equaliser":
        return any(patterns.SAYS_LEVEL.search(part.text) for part in (line.description, line.context) if part)
    if point.topic in ("more_goals", *_COUNTS) and "count" in context:
        return True
    recalls = point.topic.startswith(("was_", "team_earlier", "team_offended", "last_goal"))
    same_event = bool(recalls and line.context and set(point.events) & set(line.context.events))
    return same_event or point.topic in _SAID_BY_CONTEXT.get(context.get("relation", ""), ())


def _crowds(point: Point, said: list[Sentence]) -> bool:
    """One comment and one look back at a player are enough for a line."""

    def family(topic: str) -> str:
        return "comment" if topics()[topic].get("comment") else "was" if topic.startswith("was_") else topic

    if point.topic == "clock" and any("time" in dict(sentence.facts) for sentence in said):
        return True
    return any(family(sentence.key) == family(point.topic) for sentence in said)

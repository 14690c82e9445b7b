"""Compares the scoreboard's goals with the log's: adds those that it lacks, and flags what disagrees."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from touchline.importing.event_merge import RowKey
from touchline.match.clock import format_time
from touchline.match.event_types import GOALS
from touchline.match.events import EVIDENCE, Event
from touchline.match.facts import SIDES, Fact, Side, other
from touchline.match.match import Match
from touchline.match.scoreboard.screen import Level
from touchline.match.scoreboard.shown_scores import GRAPHIC_LAG_MS, SLACK_MS
from touchline.match.state import Moment, replay
from touchline.match.timeline import Timeline
from touchline.notices import Notice
from touchline.syncing.goal_times import Rise

ORIGIN = "scoreboard"
_UNWITNESSED_CONFIDENCE = 0.5


@dataclass
class Comparison:
    drafts: list[Event] = field(default_factory=list)
    """The goals that only the scoreboard has."""
    teams: dict[int, Side] = field(default_factory=dict)
    """Who was credited with each logged goal that names no team."""
    notices: list[Notice] = field(default_factory=list)


def is_ours(event: Event) -> bool:
    return list(event.origins) == [ORIGIN]


def goal_moments(match: Match, events: Sequence[Event]) -> list[Moment]:
    """Whatever someone has called a goal, rejected or not, with the team that they alone give it."""
    called = [
        replace(
            event,
            status="suggested" if event.status == "rejected" else event.status,  # Placed, and not counted.
            facts=tuple(fact for fact in event.facts if not _is_our_team(fact)),
        )
        for event in events
        if event.status != "suggested" and any(f.name == "type" and f.value in GOALS for f in event.facts)
    ]
    # The checker needs the whistles, and whatever shows the team of an own goal's scorer.
    scorers = {event.player for event in called if event.type == "own_goal" and event.player}
    marks = [e for e in events if e.type in ("kickoff", "period_end", "penalty") or e.player in scorers]
    stored = {event.id: event for event in events}
    ids = {event.id for event in called}
    moments = replay(Timeline(match, [*called, *(mark for mark in marks if mark.id not in ids)]))
    return [replace(m, event=stored[m.event.id]) for m in moments if m.event.id in ids and not m.in_shoot_out]


def agreement(rises: Sequence[Rise], moments: Sequence[Moment], left: Side) -> int:
    """How many logged goals fall to the right team if `left` is the board's first."""
    standing = [moment for moment in moments if _stands(moment) and moment.credited]
    return len(_pair(rises, standing, left))


def compare(
    match: Match, rises: Sequence[Rise], levels: Sequence[Level], moments: Sequence[Moment], left: Side | None
) -> Comparison:
    """With no `left`, nothing shows whose goals the board's are."""
    ours = {RowKey.parse(m.event.origins[ORIGIN]).digest for m in moments if is_ours(m.event)}
    theirs = [moment for moment in moments if not is_ours(moment.event)]
    logged = [moment for moment in theirs if _stands(moment)]
    pairs = _pair(rises, logged, left)
    found = Comparison(
        teams={m.event.id: s for r, m in pairs.items() if not m.side and (s := _side(r, left))}
    )
    new = [rise for rise in rises if rise not in pairs and _key(rise) not in ours]
    overruled = _pair(new, [moment for moment in theirs if not _stands(moment)], left)
    paired = {moment.event.id for moment in pairs.values()}
    stray = [m for m in logged if m.event.id not in paired and _should_show(match, m, levels)]
    for rise in rises:
        side = _side(rise, left)
        whose = f"for {_name(match, side)} " if side else ""
        shows = f"The scoreboard shows a goal {whose}at {format_time(rise.ms)}"
        rivals = [m for m in stray if m.credited in (side, None) or _distance(rise, m) is not None]
        if rise in overruled:
            found.notices.append(Notice(f"{shows}, which the log does not count", "warning"))
        elif rise not in pairs and rivals:
            rival = min(rivals, key=lambda moment: abs(moment.position - rise.ms))
            stray.remove(rival)
            found.notices.append(Notice(f"{shows}, but the log has it {_described(match, rival)}", "warning"))
        elif rise not in pairs:
            found.drafts.append(_draft(rise, side))
            if _key(rise) not in ours and (match.imports or logged):
                found.notices.append(Notice(f"{shows} that the log lacked; it was added"))
    found.notices += [
        Notice(f"The log has a goal {_described(match, m)} that the scoreboard does not show", "warning")
        for m in stray
    ]
    return found


def _is_our_team(fact: Fact) -> bool:
    return fact.source == "scoreboard" and fact.name == "team"


def _stands(moment: Moment) -> bool:
    return moment.scores and moment.event.status == "confirmed"


def _side(rise: Rise, left: Side | None) -> Side | None:
    return other(left) if left and rise.column else left


def _key(rise: Rise) -> str:
    return f"{('left', 'right')[rise.column]}-{rise.number}"


def _distance(rise: Rise, moment: Moment) -> int | None:
    near = rise.ms - SLACK_MS <= moment.position <= rise.seen_ms + SLACK_MS
    return abs(moment.position - rise.ms) if near else None


def _pair(rises: Sequence[Rise], moments: Sequence[Moment], left: Side | None) -> dict[Rise, Moment]:
    """The nearest first."""
    options = [
        (distance, rise, moment)
        for rise in rises
        for moment in moments
        if (not left or moment.credited in (_side(rise, left), None))
        and (distance := _distance(rise, moment)) is not None
    ]
    pairs: dict[Rise, Moment] = {}
    for _, rise, moment in sorted(options, key=lambda option: option[0]):
        if rise not in pairs and all(moment is not taken for taken in pairs.values()):
            pairs[rise] = moment
    return pairs


def _should_show(match: Match, goal: Moment, levels: Sequence[Level]) -> bool:
    """Whether the board was watched when this goal is said to have fallen."""
    if not (isinstance(goal.event.at, int) or match.kickoffs or (match.screen and match.screen.stretches)):
        return True  # Nothing says where in the video it is.
    columns = [SIDES.index(goal.credited)] if goal.credited else [0, 1]
    off_screen = any(
        sum(new.score) > sum(old.score) + 1
        and any(new.score[column] > old.score[column] for column in columns)
        and old.until_ms - SLACK_MS <= goal.position <= new.since_ms + SLACK_MS
        for old, new in pairwise(levels)
    )
    return levels[0].since_ms < goal.position < levels[-1].until_ms - GRAPHIC_LAG_MS and not off_screen


def _draft(rise: Rise, side: Side | None) -> Event:
    """The board cannot tell an own goal, so the team is the one credited, and nobody is named."""
    facts = tuple(
        Fact(name, value, "scoreboard", origin=ORIGIN)
        for name, value in (("type", "goal"), ("team", side))
        if value
    )
    origins = {ORIGIN: str(RowKey(0, rise.ms, 1, 0, _key(rise)))}
    evidence = ((EVIDENCE, f"The scoreboard shows one more goal from {format_time(rise.seen_ms)}."),)
    if rise.witnessed:
        return Event(rise.ms, facts, labels=evidence, origins=origins)
    doubt = (EVIDENCE, "Play was cut out before that, so the goal may not be in the video.")
    return Event(rise.ms, facts, 0, "suggested", _UNWITNESSED_CONFIDENCE, True, (*evidence, doubt), origins)


def _name(match: Match, side: Side) -> str:
    return match.team(side) or f"the {side} team"


def _described(match: Match, goal: Moment) -> str:
    team = f"for {_name(match, goal.credited)} " if goal.credited else ""
    if goal.video_ms is None and goal.clock:
        return f"{team}at {match.periods.display(goal.clock)} on the match clock"
    return f"{team}at {format_time(goal.position)}"

"""The signs that a log may lack goals, however well its own add up."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from touchline.match.checks.goals import RULED_OUT
from touchline.match.checks.inquiry import Inquiry
from touchline.match.checks.people import is_number
from touchline.match.clock import MINUTE
from touchline.match.event_types import EVENT_TYPES, GOALS
from touchline.match.facts import SIDES, Side
from touchline.match.findings import Finding, Fix, edit, is_checked
from touchline.match.moment import Moment
from touchline.match.names import plain, slip, team_likeness
from touchline.match.review import proposal

DENSE_LOG, _OPENING_MS = 12, 5 * MINUTE
_GOAL = re.compile(
    r"\b(g|o?g[fa]|gaol|goa+l+s?|owngoal|gol+|gola[zc]o|golo|autogol|(eigen|gegen)?tor|treffer|but|rete|doelpunt"
    r"|scores?|scored|scorer|equali[sz]e[rsd]|winner|net(s|ted)?|converted)\b|^conceded$"
)
_NO_GOAL = re.compile(
    r"goal ?(kick|keep|line|side|mouth|area|post|attempt|chance|threat|opportunit|scoring)|\b(on|at) goal"
    r"|side net"
)


def has_every_goal(log: Inquiry) -> bool:
    """By the word of the user, or of a provider."""
    return bool(log.match.complete_types & {"goal", "shot"})


def gap_finding(why: str) -> Finding:
    fix = Fix("The log has every goal", "complete")
    return Finding("gaps", f"{why}, so no score is counted", True, None, (fix,), "complete")


def only_side(log: Inquiry) -> Side | None:
    """The one team that the log is about, if so. An own goal is logged by either team's people."""
    if has_every_goal(log):
        return None
    sides = (moment.side for moment in log.counted if moment.side and moment.type != "own_goal")
    first = next(sides, None)
    return first if all(side == first for side in sides) else None


def just_begun(log: Inquiry) -> bool:
    """The first few tags of a match, which may well be all of one team."""
    return all(moment.position < _OPENING_MS and not moment.event.origins for moment in log.counted)


def whole_log_doubt(log: Inquiry) -> Finding | None:
    """Why only a stated score can be trusted anywhere in the log."""
    match, kinds = log.match, set(log.by_type)

    if match.home_guessed and match.home and match.away and _one_team(log, match.home, match.away):
        text = f"{match.home} and {match.away} may be one team, so no score is counted"
        return Finding("teams", text, True, None, (Fix("They are two teams", "teams"),), "teams")
    if log.timeline.levels or has_every_goal(log) or not log.counted:
        return None
    if any(map(_is_spotted, log.counted)):
        return gap_finding("Events were found in the broadcast, where goals can be missed")
    if (side := only_side(log)) and not just_begun(log):
        return gap_finding(f"The log holds only events of {log.team(side)}")
    first = log.counted[0]
    if first.clock and first.clock.period > 1 and not first.in_shoot_out:
        opens = first.type == "kickoff" and first.clock.ms < MINUTE
        if opens or len(log.counted) >= DENSE_LOG:
            return gap_finding("The log begins after half-time")
    if not kinds & GOALS:
        own = (log.by_type[kind][0].event for kind in kinds - EVENT_TYPES.keys() - {None})
        if 3 * sum(bool(event.origins) and not is_checked(event, "unmapped") for event in own) >= len(kinds):
            return gap_finding("The log has no goal, and codes that are not mapped")
        if not (just_begun(log) or any(moment.side for moment in log.counted)):
            return gap_finding("The log names no team")
        if kinds == {None} or (len(kinds) == 1 and len(log.counted) >= 5 and kinds != {"shot"}):
            return gap_finding("The log holds only one kind of event")
    return None


def _is_spotted(moment: Moment) -> bool:
    """Whether only the event model says what it is, or proposes that it is a goal."""
    if kind := moment.event.best.get("type"):
        return kind.source == "spotter"
    proposed = proposal(moment.event)
    return bool(moment.type or (proposed and proposed.value in GOALS))


def _one_team(log: Inquiry, first: str, second: str) -> bool:
    """Whether the two names may be spellings of one."""
    alike = team_likeness(first, second) or slip(first, second)
    if not alike and SequenceMatcher(None, plain(first)[:80], plain(second)[:80]).quick_ratio() < 0.7:
        return False
    players = [m for m in log.counted if m.player and m.type != "own_goal" and not is_number(m.player)]
    home, away = ({moment.player for moment in players if moment.side == side} for side in SIDES)
    return bool(home & away or (alike and min(len(home), len(away)) < 4))


def possible_goals(log: Inquiry) -> Iterator[tuple[Moment, str]]:
    """The events whose words were not understood and speak of a goal, each with those words."""
    for kind, moments in log.by_type.items():
        if kind and kind not in EVENT_TYPES and _speaks_of_goal(kind):
            yield from ((moment, kind) for moment in moments if _is_open(moment))
    for moment in log.of(["shot", "penalty", "free_kick"]):
        for group, text in moment.event.labels if "outcome" not in moment.facts else ():
            if (
                group == "outcome"
                and (moment.type == "penalty" or _speaks_of_goal(text))
                and _is_open(moment)
            ):
                yield moment, text


def ask_if_goal(log: Inquiry, moment: Moment, words: str) -> None:
    text = f"{words!r} may be a goal, so no score is given from here on"
    fixes = edit("It is a goal", type="goal"), Fix("It is not", "keep")
    log.ask("unmapped", moment, text, *fixes, remedy="codes")


def _is_open(moment: Moment) -> bool:
    return not moment.in_shoot_out and not is_checked(moment.event, "unmapped")


def _speaks_of_goal(text: str) -> bool:
    words = plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200]))
    return bool(_GOAL.search(_NO_GOAL.sub("", words))) and not RULED_OUT.search(words)

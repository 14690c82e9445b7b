"""The goals that may not count as they were logged: doubled, ruled out, or under the wrong team."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from touchline.match.checks.inquiry import Inquiry, drop, gap, remarks, to_the_minute
from touchline.match.checks.people import LINE_UP, Roster, is_number, rosters_of
from touchline.match.clock import MINUTE, SECOND
from touchline.match.event_types import EVENT_TYPES, GOALS
from touchline.match.facts import Side, other
from touchline.match.findings import RULING, Fix, edit, is_checked
from touchline.match.moment import Moment
from touchline.match.names import name_words, same_person

_ONE_GOAL_MS, _REPLAY_MS, _ONE_INSTANT_MS = 15 * SECOND, 59 * SECOND, 5 * SECOND
_REVIEW_MS, _LONGEST_REVIEW_MS = 3 * MINUTE, 6 * MINUTE
_PLAY_GOES_ON = frozenset({"kickoff", "shot", "corner", "penalty", "period_end", "save"})
RULED_OUT = re.compile(
    r"disallow|ruled out|overturn|chalked|cancell?ed|annul|anulad|aberkannt|no goal|not given", re.IGNORECASE
)
_NOT_IN = re.compile(r"offside|foul|handball|miss|saved|blocked|off.target|woodwork|\bvar\b", re.IGNORECASE)


@dataclass
class Suspect:
    goal: Moment
    repair: Literal["repeat", "disallow", "turn"]
    likely: bool | None
    """Whether the repair is right, unless a stated score says otherwise. None is a question."""
    why: str
    partner: Moment | None = None
    """The same goal's other row."""
    certain: bool = False


def own_goal_suspects(log: Inquiry) -> list[Suspect]:
    """An own goal's team is its scorer's, but as many people write the team that it counts for."""
    goals = [goal for goal in log.of(["own_goal"]) if goal.scores and goal.side]
    goals = [goal for goal in goals if not is_checked(goal.event, "turn")]
    rosters = rosters_of(log, own_goals=False) if goals else {}
    suspects = []
    for goal in goals:
        assert goal.side
        ours, theirs, name = rosters[goal.side], rosters[other(goal.side)], goal.player or ""
        rival = log.team(other(goal.side))
        if name and not is_number(name) and ours.knows(name) and not theirs.knows(name):
            continue
        suspect = Suspect(goal, "turn", False, "the own goal's team is taken to be its scorer's")
        if name and not is_number(name) and not ours.knows(name):
            if theirs.knows(name):
                sure = theirs.lists(name) and len(ours.squad) >= LINE_UP
                suspect.likely = True if sure or len(name_words(name)) > 1 else None
                suspect.why = f"{name} plays for {rival}"
            elif len(ours.squad) >= LINE_UP > len(theirs.squad):
                suspect.likely, suspect.why = None, f"{name} is not in the line-up of {log.team(goal.side)}"
        suspects.append(suspect)
    if any(suspect.likely for suspect in suspects):
        for suspect in (suspect for suspect in suspects if suspect.likely is False):
            suspect.likely, suspect.why = None, "another own goal is logged under the team that it counts for"
    for suspect in (suspect for suspect in suspects if suspect.likely):
        turn(suspect.goal)  # Names are spelt by team, so this cannot wait for the score's evidence.
    return suspects


def turn(goal: Moment) -> None:
    goal.facts["team"] = "away" if goal.side == "home" else "home"


def goal_suspects(log: Inquiry, rosters: dict[Side | None, Roster]) -> Iterator[Suspect]:
    standing: list[Moment] = []
    for moment in log.of([*GOALS, "offside", *filter(None, log.by_type.keys() - EVENT_TYPES.keys())]):
        if moment.in_shoot_out:
            break
        suspect = None
        if moment.scores:
            suspect = _remarked(moment) or (_doubled(log, standing[-1], moment) if standing else None)
            suspect = suspect or _stranger(log, moment, rosters)
            if not (suspect and suspect.likely and suspect.goal is moment):
                standing.append(moment)
        elif standing and (suspect := _ruled_out(log, standing[-1], moment)):
            standing.pop()
        if suspect and not is_checked(suspect.goal.event, suspect.repair):
            yield suspect


def _remarked(goal: Moment) -> Suspect | None:
    outcome = " ".join(text for group, text in goal.event.labels if group == "outcome")
    outcome += " " + goal.facts.get("outcome", "").replace("on_target", "")
    if RULED_OUT.search(outcome):
        return Suspect(goal, "disallow", True, f"its outcome is {outcome.strip()!r}")
    if found := _NOT_IN.search(outcome) or RULED_OUT.search(remarks(goal)):
        return Suspect(goal, "disallow", None, f"{found[0]!r} is written beside it")
    return None


def _doubled(log: Inquiry, first: Moment, second: Moment) -> Suspect | None:
    apart, rough = gap(first, second), to_the_minute(first) and to_the_minute(second)
    scores = first.facts.get("score"), second.facts.get("score")
    on_the_board = all("scoreboard" in goal.event.origins for goal in (first, second))
    # A penalty may be logged as it is given, and its goal as it is taken.
    taken = first.facts.get("set_piece") == "penalty" and first.credited == second.credited
    if (
        apart > (_REVIEW_MS if taken and second.type == "goal" else _REPLAY_MS)
        or on_the_board
        or (all(scores) and scores[0] != scores[1])
    ):
        return None
    if any(moment.type == "kickoff" for moment in log.between(first, second)):
        return None
    one_team = None in (first.credited, second.credited) or first.credited == second.credited
    mixed = first.type != second.type  # The shot, and the defender who turned it in.
    why = f"there is another goal at {log.when(first)}"
    if one_team and (mixed or same_person(first.player, second.player)):
        fuller = second.type == "own_goal" if mixed else len(second.facts) > len(first.facts)
        kept, repeat = (second, first) if fuller else (first, second)
        likely = True if apart <= _ONE_GOAL_MS and not (rough and mixed) else None
        why = f"it repeats the goal at {log.when(kept)}" if likely else why
        return Suspect(repeat, "repeat", likely, why, kept, certain=apart <= _ONE_INSTANT_MS and not rough)
    soon = apart <= (_ONE_GOAL_MS if one_team else _ONE_INSTANT_MS)
    if soon and (not rough or (mixed and first.side == second.side)):
        return Suspect(second, "repeat", None, why, first)
    return None


def _ruled_out(log: Inquiry, goal: Moment, ruling: Moment) -> Suspect | None:
    apart, disallowed = gap(goal, ruling), ruling.facts.get("outcome") == "disallowed"
    one_team = None in (goal.side, ruling.side) or ruling.side == (
        goal.side if ruling.type == goal.type else goal.credited
    )
    if not one_team or apart > _LONGEST_REVIEW_MS:
        return None
    if ruling.type not in EVENT_TYPES:  # A review, under a code of the user's own.
        words = f"{ruling.type} {remarks(ruling)}".lower()
        if (
            not (disallowed := disallowed or bool(RULED_OUT.search(words)))
            or "pen" in words
            or "card" in words
        ):
            return None
    if any(moment.type in _PLAY_GOES_ON for moment in log.between(goal, ruling)):
        return None
    same = same_person(goal.player, ruling.player)
    if not disallowed:
        flagged = (
            same and ruling.side and apart <= _ONE_GOAL_MS and (ruling.player or not to_the_minute(ruling))
        )
        return Suspect(goal, "disallow", None, "an offside follows at once") if flagged else None
    if not same and ruling.type != "offside" and ruling.type == goal.type:
        return None
    # A goal with an outcome beside it may as well be the same player's next attempt.
    of_the_goal = ruling.type not in GOALS or RULING in ruling.event.labels or not ruling.player
    likely = True if same and apart <= (_REVIEW_MS if of_the_goal else _ONE_GOAL_MS) else None
    return Suspect(goal, "disallow", likely, f"a goal is ruled out at {log.when(ruling)}", ruling)


def _stranger(log: Inquiry, goal: Moment, rosters: dict[Side | None, Roster]) -> Suspect | None:
    side, name = goal.side, goal.player
    if goal.type != "goal" or not side or not name or len(rosters[side].squad) < LINE_UP:
        return None
    if rosters[side].lists(name) or not rosters[other(side)].lists(name):
        return None
    return Suspect(goal, "turn", None, f"{name} is in the line-up of {log.team(other(side))}")


def settle(log: Inquiry, suspect: Suspect, repaired: bool | None) -> None:
    """Make the repair, or not, and say so. None leaves the goal in doubt."""
    goal, partner, kind = suspect.goal, suspect.partner, suspect.repair
    why = suspect.why if repaired == suspect.likely else "by the stated score"
    keep = Fix("Count it as logged", "keep")
    if kind == "turn":
        if bool(repaired) != bool(suspect.likely):
            turn(goal)
        logged: Side = "home" if (goal.side == "home") != bool(repaired) else "away"
        fix = edit(f"The scorer plays for {log.team(other(logged))}", team=other(logged))
        fixes = [fix, edit("It is an own goal", type="own_goal", team=other(logged))][
            : 1 + (goal.type == "goal")
        ]
        done, question = f"it counts for {log.team(goal.credited)}", "whose goal is it?"
    elif kind == "repeat":
        fixes, done, question = [Fix("Delete it", "delete")], "it counts once", "is it a second goal?"
        if repaired and partner:
            drop(goal, partner)
            partner.facts = goal.facts | partner.facts if goal.type == partner.type else partner.facts
    else:
        fixes = [edit("It was disallowed", outcome="disallowed")]
        done, question = "the goal does not count", "did the goal stand?"
        if repaired:
            goal.facts["outcome"] = "disallowed"
            goal.facts.pop("score", None)
            if partner and partner.type in GOALS:
                drop(goal, partner)  # The ruling's row stays, as it is true by itself in an export.
                partner.facts = goal.facts | partner.facts
    if repaired is None:
        goal.unsure |= goal.facts.keys() & {"player", "assist"}
        log.ask(
            kind, goal, f"{question} No score is given from here on, as {why}", *fixes, keep, remedy="result"
        )
    elif repaired or (kind == "turn" and not suspect.likely and not log.result and why == suspect.why):
        log.note(kind, goal, f"{why}{',' if why != suspect.why else ', so'} {done}", *fixes, keep)

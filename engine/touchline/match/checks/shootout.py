"""Finds a shoot-out that was logged as ordinary play, and keeps its tally."""

from itertools import pairwise

from touchline.match.checks.inquiry import Inquiry
from touchline.match.clock import MINUTE, SECOND, SHOOT_OUT, Clock
from touchline.match.facts import SIDES, Side, other
from touchline.match.findings import WHISTLE, Fix, is_checked
from touchline.match.match import Score
from touchline.match.moment import Moment

_KICKS = ("goal", "penalty", "shot")
_AROUND_KICKS = (None, "save", "kickoff", "yellow_card", "red_card", "second_yellow")
_BETWEEN_KICKS_MS = 4 * MINUTE
_ROUNDS = 5


def find_shootout(log: Inquiry) -> None:
    play = [moment for moment in log.counted if not moment.in_shoot_out]
    while play and play[-1].type == "period_end":
        play.pop()
    start = len(play)
    while start and (play[start - 1].type in _KICKS or play[start - 1].type in _AROUND_KICKS):
        start -= 1
    kicks = [moment for moment in play[start:] if moment.type in _KICKS]
    if not kicks or any(moment.in_shoot_out and moment.type in _KICKS for moment in log.counted[-200:]):
        return
    whistle = play[start - 1] if start and play[start - 1].type == "period_end" else None
    if not (whistle and _follows_full_time(log, whistle, kicks)):
        kicks = _unannounced(log, kicks)
    if not kicks or is_checked(kicks[0].event, "shootout"):
        return
    first = kicks[0]
    for moment in log.moments:
        ends_play = moment is whistle or (moment.counted and log.index(moment) < log.index(first))
        if moment.position >= first.position and not ends_play:
            moment.clock = Clock(SHOOT_OUT, moment.position - first.position)
    log.note("shootout", first, "the kicks from here on are a shoot-out", Fix("They are not", "keep"))


def _is_penalty(moment: Moment) -> bool:
    return moment.type == "penalty" or moment.facts.get("set_piece") == "penalty"


def _in_a_row(kicks: list[Moment]) -> bool:
    return all(second.position - first.position <= _BETWEEN_KICKS_MS for first, second in pairwise(kicks))


def _follows_full_time(log: Inquiry, whistle: Moment, kicks: list[Moment]) -> bool:
    if whistle.clock:
        full_time = whistle.clock.period in (2, 4)
    else:
        called = dict(whistle.event.labels).get(WHISTLE)
        full_time = called == "match" or (not called and log.of(["period_end"])[0] is not whistle)
    if not full_time or not _in_a_row(kicks):
        return False
    if all(map(_is_penalty, kicks)):
        return len(kicks) > 1 or isinstance(kicks[0].event.at, int)
    # Kicks may be logged as plain goals and shots, but so may the start of extra time.
    brisk = kicks[-1].position - kicks[0].position <= (len(kicks) - 1) * 90 * SECOND
    after_extra_time = whistle.clock is not None and whistle.clock.period == 4
    goals = sum(kick.type == "goal" or _is_penalty(kick) for kick in kicks)
    return goals >= 3 and (brisk or after_extra_time)


def _unannounced(log: Inquiry, kicks: list[Moment]) -> list[Moment]:
    """With no whistle before it, a shoot-out is a run of kicks that no play could hold."""
    run: list[Moment] = []
    penalties = _is_penalty(kicks[-1])
    for kick in reversed(kicks):
        clock, periods = kick.clock, log.match.periods
        late = not clock or clock.period > 2 or (clock.period == 2 and clock.ms >= periods.half_ms - MINUTE)
        if not late or (penalties and not _is_penalty(kick)) or (run and not _in_a_row([kick, run[-1]])):
            break
        run.append(kick)
    run.reverse()
    if len(run) > 1 and _made_it_level(log, run):
        del run[0]
    takers = {(kick.side, kick.player) for kick in run}
    turns = sum(first.side != second.side for first, second in pairwise(run))
    if penalties:
        return run if len(run) >= 3 and (turns >= 2 or len(takers) >= 3) else []
    goals = sum(kick.type == "goal" for kick in run)
    on_the_clock = bool(run) and run[0].clock is not None
    brisk = on_the_clock and run[-1].position - run[0].position <= len(run) * 75 * SECOND
    over = (
        brisk and run[0].clock is not None and run[0].clock >= Clock(4, log.match.periods.extra_ms - MINUTE)
    )
    return run if goals >= (3 if over else 4) and turns >= 2 and brisk else []


def _made_it_level(log: Inquiry, run: list[Moment]) -> bool:
    """Whether the first is a last-minute penalty: it levels the match, and breaks the order of kicks."""
    first = run[0]
    goals = [goal.credited for goal in log.of(["goal", "own_goal"]) if log.index(goal) <= log.index(first)]
    again = bool(first.player) and any(kick.player == first.player for kick in run[1:11])
    out_of_turn = first.side == run[1].side or (again and len(run) <= 12)
    return first.scores and goals.count("home") == goals.count("away") and out_of_turn


def count_kicks(log: Inquiry) -> tuple[Score | None, Side | None]:
    """Give each moment of the shoot-out its tally. Returns the last, and who has won by it."""
    moments = [moment for moment in log.counted if moment.in_shoot_out and moment.counted]
    attempts = [moment for moment in moments if moment.type in _KICKS]
    if not attempts:
        return None, None
    if {kick.side for kick in attempts} != set(SIDES) or not any(kick.type == "goal" for kick in attempts):
        if len(attempts) > 1:
            text = "the shoot-out lacks a team's kicks or their outcomes, so no winner is named"
            log.ask("kicks", attempts[0], text, Fix("Show", "open"))
        return None, None
    scored, taken = dict.fromkeys(SIDES, 0), dict.fromkeys(SIDES, 0)
    last: Moment | None = None
    for moment in moments:
        if moment.type in _KICKS and (side := moment.side) and moment.facts.get("outcome") != "disallowed":
            # One player never takes two in a row: this is the kick's outcome, its retake, or its copy.
            again = last and last.side == side and (moment.player or last.type != "goal")
            if last and again and last.player == moment.player:
                scored[side] -= last.type == "goal"
            else:
                taken[side] += 1
            scored[side] += moment.type == "goal"
            last = moment
        moment.shootout = scored["home"], scored["away"]
    leader: Side = "home" if scored["home"] > scored["away"] else "away"
    lead = scored[leader] - scored[other(leader)]
    rounds = max(_ROUNDS, *taken.values())
    only_goals = scored == taken and scored[leader] >= 3
    over = lead > rounds - taken[other(leader)] or only_goals or moments[-1].type == "period_end"
    if not (lead and over):
        text = "the shoot-out is not decided by the kicks in the log, so no winner is named"
        log.ask("kicks", attempts[-1], text, Fix("It ended here", "whistle") if lead else Fix("Show", "open"))
    return moments[-1].shootout, leader if lead and over else None

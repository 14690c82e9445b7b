"""The passages that open the match, sum up each half, and follow a shoot-out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from touchline.commentary.match_points import cards_shown, cited, goals_of, time_left
from touchline.commentary.points import MINOR, TELLING, Point, best_of, given, sides
from touchline.commentary.season_points import Season, in_competition
from touchline.commentary.situation import Situation
from touchline.languages.slots import Number, Phrase, Value, amount, team
from touchline.match.clock import MINUTE, Periods
from touchline.match.facts import SIDES, Side, other
from touchline.match.match import Match, Score
from touchline.match.moves import is_penalty
from touchline.match.report import Report
from touchline.match.state import Moment
from touchline.statistics.competitions import SOME_LEAGUE

_CLEARLY_MORE = 3


def opening(state: Situation, season: Season | None) -> Iterator[Point]:
    match = state.match
    home, away = (match.team(side) and team(match, side) for side in SIDES)
    yield Point("welcome", given(home=home, away=away, competition=competition(match, season)))
    yield from season.preview(state) if season else ()


def competition(match: Match, season: Season | None) -> Value | None:
    name = season.fixture.competition if season else match.competition
    return in_competition(name) if name and name != SOME_LEAGUE else None


def half_time(state: Situation, whistle: bool) -> Iterator[Point]:
    """The whistle's own line has ended the half, and given the score."""
    if (lead := state.lead("home")) is None or state.score is None:
        yield from () if whistle else [Point("break_unscored")]
        return
    yield from () if whistle else [Point("half_time", {"scoreline": scoreline(state.match, state.score)})]
    yield from best_of(_standing(state, lead))
    yield from _record(state)


def _standing(state: Situation, lead: int) -> Iterator[Point]:
    side: Side = "home" if lead > 0 else "away"
    goals, more = cited(goals_of(state)), _more_shots(state)
    if more and lead:
        topic = "half_lead_on_top" if more[0] == side else "half_lead_outshot"
        yield Point(topic, more[1] | sides(state.match, side, lead), goals)
    elif more:
        yield Point("half_level_outshot", more[1], goals)
    if state.score == (0, 0):  # The whistle's own line gives no score then.
        yield Point("half_goalless")
    yield Point("half_lead" if lead else "half_level", sides(state.match, side, lead), goals)


def more_shots(match: Match, home: int | None, away: int | None) -> tuple[Side, dict[str, Value]] | None:
    """The side that has had clearly more shots, with both counts."""
    if home is None or away is None:
        return None
    side, most, least = SIDES[away > home], max(home, away), min(home, away)
    clear = most >= max(1.5 * least, least + _CLEARLY_MORE)
    return (side, sides(match, side) | {"count": Number(most), "other": Number(least)}) if clear else None


def _more_shots(state: Situation) -> tuple[Side, dict[str, Value]] | None:
    return more_shots(state.match, state.total("attempt", "home"), state.total("attempt", "away"))


def shoot_out(report: Report, now: Moment, last: bool) -> Iterator[Point]:
    if not (tally := now.shootout) or now.type not in ("goal", "shot", "penalty", "save"):
        return
    if now.type == "penalty" and "outcome" not in now.facts:
        return
    side: Side = SIDES[tally[1] > tally[0]]
    slots = sides(report.match, side) | {"tally": f"{max(tally)}-{min(tally)}"}
    if last and report.winner == side and tally[0] != tally[1]:
        yield Point("shootout_won", slots, weight=100, once=())
    else:
        still = "" if now.type == "goal" else "still_"
        yield Point(f"shootout_{still}{'level' if tally[0] == tally[1] else 'lead'}", slots)


def full_time(state: Situation, report: Report, season: Season | None, whistle: bool) -> Iterator[Point]:
    if (lead := state.lead("home")) is None or state.score is None:
        yield from () if whistle else [Point("over")]
        if report.winner:
            yield Point("won", sides(state.match, report.winner))
        return
    yield from () if whistle else [Point("full_time", {"scoreline": scoreline(state.match, state.score)})]
    goals, record = cited(goals_of(state)), list(_record(state))
    if report.winner and report.shootout:
        tally = f"{max(report.shootout)}-{min(report.shootout)}"
        topic = "shootout_over" if whistle else "shootout_won"
        yield Point(topic, sides(state.match, report.winner) | {"tally": tally}, once=())
    elif report.winner and lead:
        victories = list(best_of(_victories(state, report.winner, abs(lead))))
        scorers = record[0] if record and record[0].topic in ("scorer", "scorers") else None
        if (
            victories[0].topic == "won"
            and scorers
            and scorers.slots["team"] == team(state.match, report.winner)
        ):
            # The score has all but said who won, so one sentence names them with their scorers.
            victories = [replace(scorers, topic=f"won_by_{scorers.topic}"), replace(victories[0], weight=0)]
            record[0] = replace(scorers, weight=0)
        yield from victories
    elif not lead:
        yield Point("drawn" if any(state.score) else "drawn_goalless", {}, goals)
    yield from record
    yield from [Point("shot_count", more[1])] if (more := _more_shots(state)) else ()
    if season and report.winner and lead:
        yield from season.after_a_win(state, report.winner)


def _victories(state: Situation, side: Side, lead: int) -> Iterator[Point]:
    slots, goals = sides(state.match, side, lead), goals_of(state)
    if state.worst[side]:
        yield Point("won_from_behind", slots, cited(goals))
    if (winner := late_winner(state, side)) and winner.type == "goal" and winner.player:
        yield Point("won_late", slots | {"player": winner.player}, (winner.event.id,))
    yield Point("won", slots, cited(goals))


def late_winner(state: Situation, side: Side) -> Moment | None:
    """The last goal, if it came late and made the difference."""
    goals = goals_of(state)
    decisive = goals and state.total("scored", side) and state.lead(side) == 1 and goals[-1].credited == side
    return goals[-1] if decisive and time_left(state, goals[-1]) else None


def scoreline(match: Match, score: Score) -> Value:
    figures = "{}-{}".format(*score)
    if not (match.home and match.away):
        return figures
    return Phrase("scoreline", home=team(match, "home"), score=figures, away=team(match, "away"))


def _record(state: Situation) -> Iterator[Point]:
    first: Side = "away" if (state.lead("away") or 0) > 0 else "home"
    for side in (first, other(first)):
        goals = state.history.log("scored", side)
        if state.total("scored", side) and (scorers := scorers_of(state, side)):
            topic = "scorer" if len(goals) == 1 else "scorers"
            yield Point(topic, sides(state.match, side) | {"scorers": scorers}, cited(goals))
    for side in SIDES:
        reds = state.history.log("dismissal", side)
        names = tuple(red.player for red in reds if red.player)
        if reds and (len(names) == len(reds) or state.total("dismissal", side)):
            players = names if len(names) == len(reds) else amount(len(reds), "player")
            yield Point("sent_off", sides(state.match, side) | {"players": players}, cited(reds))
    if (cards := cards_shown(state)) > 3:
        shown = cited([card for side in SIDES for card in state.history.log("card", side)])
        yield Point(
            "bookings", {"cards": amount(cards, "yellow_card")}, shown, TELLING if cards > 5 else MINOR
        )


def scorers_of(state: Situation, side: Side) -> tuple[Value, ...]:
    """Empty unless each goal's scorer is named."""
    by_player: dict[tuple[str | None, bool], list[Moment]] = defaultdict(list)
    for goal in state.history.log("scored", side):
        by_player[goal.player, goal.type == "own_goal"].append(goal)
    told: list[Value] = []
    for (player, own_goal), goals in by_player.items():
        if player is None:
            return ()
        marks = tuple(_mark(goal, state.match.periods) for goal in goals)
        if all(marks):
            told.append(Phrase("own_goal_at" if own_goal else "scorer_at", player=player, minutes=marks))
        else:
            told.append(
                Phrase("own_goals_by" if own_goal else "scorer_of", player=player, n=Number(len(goals)))
            )
    return tuple(told)


def _mark(goal: Moment, periods: Periods) -> Value:
    """`38'` or `90+2'`; empty without a clock."""
    if not (clock := goal.clock):
        return ""
    length = periods.length(clock.period)
    added = f"{(periods.start(clock.period) + length) // MINUTE}+{(clock.ms - length) // MINUTE + 1}"
    mark = f"{periods.minute(clock) or added}'"
    return Phrase("penalty_at", mark=mark) if is_penalty(goal.facts) else mark

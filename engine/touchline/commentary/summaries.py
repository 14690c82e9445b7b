"""The broadcast style's opening, half-time and full-time passages."""

from collections import defaultdict
from collections.abc import Iterator

from touchline.commentary.points import Point
from touchline.commentary.season_points import Season
from touchline.commentary.situation import Situation
from touchline.languages.en.phrases import amount, at_minute, in_words, spoken_name, team_name
from touchline.match.facts import SIDES, Side
from touchline.match.state import Moment
from touchline.statistics.answers import joined
from touchline.statistics.competitions import SOME_LEAGUE, is_league, with_article


def opening(state: Situation, season: Season | None) -> Iterator[Point]:
    match, competition = state.match, season and season.fixture.competition
    fixture = f"{match.home} against {match.away}" if match.home and match.away else "the match"
    fixture += f" in {with_article(competition)}" if competition and competition != SOME_LEAGUE else ""
    yield Point("welcome", (), {"fixture": fixture})
    yield from season.background(state) if season else ()


def half_time(state: Situation, whistle: Moment | None) -> Iterator[Point]:
    """`whistle` is the event whose own line has ended the half, and given the score."""
    lead = state.lead("home")
    if lead is None:
        yield Point("break")
    else:
        yield from [] if whistle else [Point("half_time", (), _scoreline(state))]
        yield Point("half_lead" if lead else "half_level", (), _leaders(state), _goal_ids(state))
    yield from _figures(state, "half")


def full_time(
    state: Situation, season: Season | None, whistle: Moment | None, extra: bool
) -> Iterator[Point]:
    end = {"end": "after extra time" if extra else "at full time"}
    lead, competition = state.lead("home"), season and season.fixture.competition
    # A cup tie may go on to extra time although one side is ahead on the night.
    settled = not whistle or state.score == state.match.result or (competition and is_league(competition))
    if lead is None:
        yield Point("over")
    else:
        yield from [] if whistle else [Point("full_time", (), _scoreline(state) | end)]
        topic = "ends_level" if not lead else "won" if settled else "ends_ahead"
        yield Point(topic, (extra,), _leaders(state) | end, _goal_ids(state))
    yield from _figures(state, end["end"])
    if lead and settled and season:
        yield from season.after_a_win(state, "home" if lead > 0 else "away")


def _leaders(state: Situation) -> dict[str, str]:
    return state.sides("home" if (state.lead("home") or 0) > 0 else "away")


def _scoreline(state: Situation) -> dict[str, str]:
    assert state.score
    home, away = (team_name(state.match, side) for side in SIDES)
    named = state.match.home and state.match.away
    return {
        "scoreline": "{} {}-{} {}".format(home, *state.score, away) if named else "{}-{}".format(*state.score)
    }


def _goal_ids(state: Situation) -> tuple[int, ...]:
    return tuple(goal.event.id for side in SIDES for goal in state.history.log("scored", side))


def _figures(state: Situation, stage: object) -> Iterator[Point]:
    for side in SIDES:
        goals = state.history.log("scored", side)
        if state.total("scored", side) and all(goal.player for goal in goals):
            slots = state.sides(side) | {"scorers": _scorers(state, side)}
            yield Point("scorers", (stage, side), slots, tuple(goal.event.id for goal in goals))
    for side in SIDES:
        if reds := state.history.log("dismissal", side):
            names = [spoken_name(red.player) for red in reds if red.player]
            if state.total("dismissal", side) or len(names) == len(reds):
                players = joined(names) if len(names) == len(reds) else amount(len(reds), "player")
                slots = state.sides(side) | {"players": players}
                yield Point("sent_off", (stage, side), slots, tuple(red.event.id for red in reds))
    for topic, things in (("attempt", "shots"), ("corner", "corners")):
        home, away = (state.total(topic, side) for side in SIDES)
        if home is not None and away is not None and max(home, away) > 1:
            counts = {
                "count": in_words(max(home, away)),
                "other": in_words(min(home, away)).replace("no", "none"),
            }
            yield Point(
                "figures", (stage, topic), state.sides(SIDES[away > home]) | counts | {"things": things}
            )
    if cards := state.both("card"):
        ids = tuple(card.event.id for side in SIDES for card in state.history.log("card", side))
        yield Point("bookings", (stage,), {"cards": amount(cards, "yellow card")}, ids)


def _scorers(state: Situation, side: Side) -> str:
    by_player = defaultdict(list)
    for goal in state.history.log("scored", side):
        by_player[spoken_name(goal.player or ""), goal.type == "own_goal"].append(goal)
    told = []
    for (player, own_goal), goals in by_player.items():
        timed = at_minute(goals[0], state.match.periods) if goals[0].clock else ""
        how = {1: timed, 2: "twice", 3: "a hat-trick"}.get(len(goals), f"{in_words(len(goals))} times")
        own = f"there was help from {amount(len(goals), 'own goal')} by {player}"
        told.append(own if own_goal else f"{player} scored {how}".strip())
    return joined(told)

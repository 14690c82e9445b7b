"""What the state of this match adds to an event."""

from collections.abc import Iterator

from touchline.commentary.points import TELLING, Point
from touchline.commentary.situation import Situation
from touchline.languages.en.phrases import amount, at_minute, in_words, ordinal, spoken_position, when
from touchline.match.clock import MINUTE
from touchline.match.event_types import DISMISSALS
from touchline.match.facts import SIDES, Side, other
from touchline.match.state import Moment

_APART_MS, _SHORTEST_HALF_MS = 3 * MINUTE, 20 * MINUTE
_COUNTED = {"shot": "attempt", "corner": "corner", "substitution": "substitution"}
_OFFENCES = ("foul", "offside")
_ATTACKS = ("shot", "corner", "cross", "free_kick", "dribble")
_NOUNS = {"attempt": "shot", "substitution": "change"}
_RECALLED = {
    "goal": "was_scorer", "assist": "was_provider", "booking": "was_booked", "came_on": "was_substitute",
    "miss": "was_shooter", "foul": "was_offender", "offside": "was_offside",
}  # fmt: skip

_RECALLED_AT = {
    "miss": (*_ATTACKS, "offside", "substitution"),
    "foul": ("foul", "yellow_card", "red_card", "tackle"),
    "offside": ("offside", "shot"),
}


def match_points(state: Situation, now: Moment) -> Iterator[Point]:
    """`state` includes the event."""
    if now.credited:
        yield from _of_goal(state, now, now.credited)
    elif now.type in ("goal", "own_goal", "kickoff", "period_end"):
        return
    else:
        yield from _standing(state, now) if state.follows_score else ()
        yield from _clock(state, now)
        if side := now.side:
            yield from _of_card(state, now, side)
            yield from _counts(state, now, side)
            yield from _recollections(state, now, side)
            yield from _stakes(state, now, side) if state.follows_score else ()
            yield from _team_sheet(state, now, side)


def _ids(
    state: Situation, now: Moment, topic: str, *sides: Side, person: str | None = None
) -> tuple[int, ...]:
    logs = (state.history.log(topic, side, person) for side in sides)
    return tuple(moment.event.id for log in logs for moment in log[-12:] if moment.event.id != now.event.id)


def _number(count: int) -> dict[str, str]:
    return {"count": in_words(count), "nth": ordinal(count)}


def _of_goal(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    team, lead, goals = state.sides(side), state.lead(side), _ids(state, now, "scored", *SIDES)
    for role, topic in (("player", "goal"), ("assist", "assist")):
        person = now.facts.get(role) if now.type == "goal" else None
        if person and (count := state.total(topic, side, person) or 0) > 1:
            name = "assists" if role == "assist" else {2: "brace", 3: "hat_trick"}.get(count, "more_goals")
            slots = {"player": state.name(person), **_number(count)}
            yield Point(name, (side, person, count), slots, _ids(state, now, topic, side, person=person))
    behind = {"deficit": amount(state.worst[side], "goal")}
    if lead == 0:
        yield Point("equaliser", (state.score,), team, goals)
        yield from [Point("fight_back", (side,), team | behind, goals)] if state.worst[side] > 1 else ()
    elif lead == 1 and state.worst[side]:
        yield Point("turned_round", (side,), team | behind, goals)
    if (left := state.short_of(side)) and not state.total("dismissal", other(side)):
        reds = _ids(state, now, "dismissal", side)
        yield Point("short_handed_goal", (side,), team | {"left": in_words(left)}, reds)
    periods = state.match.periods
    if (clock := now.clock) and clock.period <= 2 and periods.half_ms >= _SHORTEST_HALF_MS:
        edge = periods.half_ms // 9
        timing = {"when": at_minute(now, periods), "minute": ordinal(periods.minute(clock) or 1)}
        if clock.period == 1 and clock.ms < edge:
            yield Point("early_goal", (), timing)
        elif clock.period == 2 and clock.ms >= periods.half_ms - edge and lead in (0, 1):
            yield Point("late_goal", (state.score,), timing)


def _of_card(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    if now.type in DISMISSALS and (left := state.short_of(side)):
        topic = "level_numbers" if left == state.short_of(other(side)) else "down_to"
        reds = _ids(state, now, "dismissal", *SIDES)
        yield Point(topic, (side, left), state.sides(side) | {"left": in_words(left)}, reds)
    if now.type != "yellow_card":
        return
    if (cards := state.both("card")) and (cards > 2 or (cards == 1 and state.both("dismissal") == 0)):
        topic = "first_card" if cards == 1 else "match_cards"
        yield Point(topic, (cards,), _number(cards), _ids(state, now, "card", *SIDES))
    if now.player and len(state.history.log("booking", side, now.player)) == 1:
        yield Point("must_be_careful", (side, now.player), {"player": state.name(now.player)})


def _counts(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    topic = now.type if now.type in _OFFENCES else _COUNTED.get(now.type or "")
    if not topic:
        return
    thing, team = _NOUNS.get(topic, topic), state.sides(side)
    if not (count := state.total(topic, side)):
        earlier = [m for m in state.history.log(topic, side)[-4:] if now.elapsed - m.elapsed >= _APART_MS]
        if earlier and topic != "substitution" and not earlier[-1].scores:
            slots = team | {"thing": amount(1, thing), "when": when(earlier[-1], now, state.match.periods)}
            name, recalled = "team_offended" if topic in _OFFENCES else "team_earlier", earlier[-1].event.id
            yield Point(name, (recalled,), slots, (recalled,))
        return
    slots = team | _number(count) | {"thing": thing, "things": f"{thing}s"}
    name = "team_first" if count == 1 else "team_offences" if topic in _OFFENCES else "team_count"
    milestone = TELLING if count % 5 == 0 and topic in ("corner", "attempt") else None
    rivals = state.total(topic, other(side))
    if topic in ("corner", "attempt") and rivals is not None and count % 4 == 0:
        slots["other"] = in_words(rivals) if rivals else "none"
        name, milestone = "ahead_on", TELLING if count >= 2 * rivals + 4 else milestone
    yield Point(name, (topic, side, count), slots, _ids(state, now, topic, side), weight=milestone)


def _recollections(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    if not (player := now.facts.get("player") or now.facts.get("player_off")):
        return
    for topic, name in _RECALLED.items():
        earlier = [
            m for m in state.history.log(topic, side, player)[-3:] if now.elapsed - m.elapsed >= _APART_MS
        ]
        if not earlier or (topic == "booking" and now.type in (*DISMISSALS, "yellow_card", "substitution")):
            continue
        if topic in _RECALLED_AT and now.type not in _RECALLED_AT[topic]:
            continue
        slots = {"player": state.name(player), "when": when(earlier[-1], now, state.match.periods)}
        name = "already_booked" if topic == "booking" and now.type == "foul" else name
        yield Point(name, (earlier[-1].event.id,), slots, (earlier[-1].event.id,))


def _team_sheet(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    listed = next((p for p in state.match.squad if (p.side, p.name) == (side, now.player)), None)
    if listed and listed.number is not None and now.type not in DISMISSALS:
        slots = state.sides(side) | {"player": state.name(listed.name), "number": str(listed.number)}
        if listed.starter and (position := spoken_position(listed.position)):
            yield Point("starts_at", (side, listed.name), slots | {"position": position})
        else:
            yield Point("wears", (side, listed.name), slots)


def _spell(now: Moment, minutes: int) -> tuple[int | None, int]:
    period, ms = (now.clock.period, now.clock.ms) if now.clock else (None, now.elapsed)
    return period, ms // (minutes * MINUTE)


def _clock(state: Situation, now: Moment) -> Iterator[Point]:
    periods = state.match.periods
    if now.clock and now.clock.period <= 2 and 2 * MINUTE <= now.clock.ms <= periods.half_ms - 3 * MINUTE:
        played, left = periods.start(now.clock.period) + now.clock.ms, periods.half_ms - now.clock.ms
        yield Point(
            "clock",
            _spell(now, 5),
            {"played": in_words(played // MINUTE), "left": in_words(round(left / MINUTE))},
        )


def _standing(state: Situation, now: Moment) -> Iterator[Point]:
    lead, time = state.lead("home"), state.time(now)
    if lead is None or not state.score:
        return
    goals = sorted((m for side in SIDES for m in state.history.log("scored", side)), key=lambda m: m.elapsed)
    if goals and now.elapsed - goals[-1].elapsed < _APART_MS:
        return
    ids = tuple(goal.event.id for goal in goals)
    if time and (lead or any(state.score) or _spell(now, 8) != (1, 0)):
        topic = "clear_lead" if abs(lead) > 1 else "narrow_lead" if lead else "level" if goals else "goalless"
        slots = state.sides("home" if lead > 0 else "away") | {
            "time": time,
            "count": in_words(state.score[0]),
        }
        if lead or bool(goals) == any(state.score):
            yield Point(topic, (state.score, _spell(now, 8)), slots, ids)
    if goals and sum(state.score) == len(goals) and goals[-1].type == "goal" and (scorer := goals[-1].player):
        slots = {"player": state.name(scorer), "when": at_minute(goals[-1], state.match.periods)}
        if goals[-1].clock and now.elapsed - goals[-1].elapsed >= 4 * _APART_MS:
            yield Point("last_goal", ids[-1:], slots, ids[-1:])


def _stakes(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    if (lead := state.lead(side)) is None:
        return
    by_state: tuple[str | None, ...] = ()
    if now.type in _ATTACKS:
        by_state = "next_goal", "pushing_on", "chasing"
    elif now.type in ("foul", "yellow_card"):
        by_state = None, "holding_on" if lead < 3 else None, "no_help"
    elif now.type == "substitution":
        by_state = "change_level", "change_ahead", "change_behind"
    if by_state and (topic := by_state[(lead > 0) - (lead < 0)]):
        yield Point(
            topic, (side, state.score, _spell(now, 15)), state.sides(side), _ids(state, now, "scored", *SIDES)
        )

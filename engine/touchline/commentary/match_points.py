"""What the state of this match makes of an event: what a goal means, who is on top, a player's afternoon."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from touchline.commentary.points import MINOR, TELLING, Point, best_of, given, sides
from touchline.commentary.situation import Situation
from touchline.languages.slots import Nth, Number, Phrase, Value, amount, at_minute, playing_gap
from touchline.match.clock import MINUTE, SECOND
from touchline.match.event_types import DISMISSALS
from touchline.match.facts import SIDES, Side, other
from touchline.match.moves import is_attempt, is_penalty
from touchline.match.state import Moment

_SHORTEST_HALF_MS = 20 * MINUTE
_SPELL_MS, _LONG_SPELL_MS, _CORNERS_MS = 10 * MINUTE, 20 * MINUTE, 5 * MINUTE
_SHOTS_IN_A_SPELL, _CORNERS_IN_A_RUN = 4, 3
_SCRAMBLE_MS = 10 * SECOND
_BIG_CHANCE_XG = 0.3
_MOST_CITED = 12


def match_points(state: Situation, now: Moment) -> Iterator[Point]:
    """`state` includes the event."""
    if side := now.credited:
        yield from _tallies(state, now, side)
        yield from best_of(_meanings(state, now, side))
        yield from _short_handed(state, now, side)
        yield from _run_of_play(state, now, side)
    elif not (side := now.side) or now.type in ("goal", "own_goal"):
        return
    elif is_attempt(now.facts):
        points = (
            *_chance_missed(state, now, side),
            *best_of((*_run_of_play(state, now, side), *_spell(state, now, side))),
            *_shooter(state, now, side),
        )
        # Nothing is weighed up in the middle of a scramble.
        yield from (replace(point, weight=0) for point in points) if _followed_up(state, now) else points
    elif now.type == "corner":
        yield from _corners(state, now, side)
    elif now.type == "substitution":
        yield from _departure(state, now, side)
    else:
        yield from _cards(state, now, side)


def cited(moments: Sequence[Moment], now: Moment | None = None) -> tuple[int, ...]:
    return tuple(m.event.id for m in moments[-_MOST_CITED:] if now is None or m.event.id != now.event.id)


def goals_of(state: Situation) -> list[Moment]:
    return sorted((m for side in SIDES for m in state.history.log("scored", side)), key=lambda m: m.elapsed)


def cards_shown(state: Situation) -> int:
    """The yellow cards so far; 0 if that is unknown, or if a coach's makes any one number misleading."""
    cards = state.both("card") or 0
    return (
        0 if cards and any(f.get("type", "").endswith("coach") for f in state.report.moves.facts) else cards
    )


def time_left(state: Situation, now: Moment) -> Phrase | None:
    """`with six minutes left` or `in added time`, towards the end of the second half or of extra time."""
    periods, clock = state.match.periods, now.clock
    if clock is None or clock.period not in (2, 4) or periods.half_ms < _SHORTEST_HALF_MS:
        return None
    left = periods.length(clock.period) - clock.ms
    if left <= 0:
        return Phrase("in_added_time")
    if left > periods.length(clock.period) // (4 if clock.period == 2 else 2):
        return None
    return Phrase("with_left", left=amount(-(-left // MINUTE), "minute"))


def _count(number: int) -> dict[str, Value]:
    return {"count": Number(number), "nth": Nth(number)}


def _tallies(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    for role, topic in (("player", "goal"), ("assist", "assist")):
        name = now.facts.get(role) if now.type == "goal" else None
        if name and (count := state.total(topic, side, name) or 0) > 1:
            made = "assists" if role == "assist" else {2: "brace", 3: "hat_trick"}.get(count, "more_goals")
            earlier = cited(state.history.log(topic, side, name), now)
            yield Point(made, {"player": name, **_count(count)}, earlier, 62 if role == "assist" else 100)


def _meanings(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    """The goal's own sentence says whether it levels or leads."""
    if (lead := state.lead(side)) is None or not state.follows_score:
        return
    team, goals, left = sides(state.match, side, lead), cited(goals_of(state), now), time_left(state, now)
    behind = {"deficit": amount(state.worst[side], "goal")}
    if lead == 0 and state.worst[side] > 1:
        yield Point("fight_back", team | behind, goals, 88, (side,))
    if lead == 1 and state.worst[side]:
        yield Point("turned_round", team | behind, goals, 88, (side,))
    if left and lead in (-1, 0, 1):
        yield Point("lifeline" if lead < 0 else "late_goal", team | {"time": left}, goals, 70)
    if left and lead > 1 and now.clock and now.clock.period == 2:
        yield Point("pulling_away", team | {"time": left}, goals, 55, (side,))
    periods, clock = state.match.periods, now.clock
    if clock and periods.half_ms >= _SHORTEST_HALF_MS:
        edge = periods.half_ms // 9
        if clock.period == 1 and clock.ms < edge:
            yield Point("early_goal", {"when": at_minute(now, periods)}, (), 55, ())
        elif clock.period == 1 and clock.ms >= periods.half_ms - edge // 2:
            yield Point("before_the_break", {}, (), 55, ())
        elif clock.period == 2 and clock.ms < edge // 2:
            yield Point("after_the_break", {}, (), 55, ())


def _short_handed(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    if (left := state.short_of(side)) and not state.total("dismissal", other(side)):
        slots = sides(state.match, side) | {"left": Number(left)}
        yield Point("short_handed_goal", slots, cited(state.history.log("dismissal", side)), 75, (side,))


def _within(moments: Sequence[Moment], now: Moment, ms: int) -> list[Moment]:
    near = ((moment, playing_gap(moment, now)) for moment in moments[-_MOST_CITED:])
    return [moment for moment, gap in near if gap is not None and gap <= ms]


def _unanswered(state: Situation, side: Side, but: int = 0) -> Sequence[Moment]:
    """A side's attempts since the other's last, if the log holds them all. `but` skips its latest."""
    if state.both("attempt") is None:
        return ()
    replies = state.history.log("attempt", other(side))
    since = replies[-1 - but].elapsed if len(replies) > but else -1
    return [shot for shot in state.history.log("attempt", side)[-2 * _MOST_CITED :] if shot.elapsed > since]


def _run_of_play(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    if now.type == "own_goal" or is_penalty(now.facts):
        return
    theirs = _unanswered(state, other(side), but=1)
    dangerous = now.scores or now.facts.get("outcome") == "woodwork" or _is_big_chance(now)
    if dangerous and _SHOTS_IN_A_SPELL <= len(theirs) < 2 * _MOST_CITED and _within(theirs, now, _SPELL_MS):
        slots = sides(state.match, side) | {"count": Number(len(theirs))}
        yield Point("against_the_run", slots, cited(theirs), 72)
    late = now.clock and (now.clock.period > 1 or now.clock.ms >= state.match.periods.half_ms // 2)
    if late and state.total("attempt", side) == 1:
        yield Point("first_shot", sides(state.match, side), (), 54)


def _spell(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    shots = _within(_unanswered(state, side), now, _SPELL_MS)
    if len(shots) >= _SHOTS_IN_A_SPELL:
        minutes = amount((now.elapsed - shots[0].elapsed) // MINUTE + 1, "minute")
        slots = sides(state.match, side) | given(count=Number(len(shots)), span=minutes)
        yield Point("spell", slots, cited(shots, now), 56, (side, now.clock and now.clock.period))


def _followed_up(state: Situation, now: Moment) -> bool:
    moves = state.report.moves
    return any(
        is_attempt(moves.facts[near]) for near in moves.around(moves.index[now.event.id], _SCRAMBLE_MS, 1)
    )


def _is_big_chance(now: Moment) -> bool:
    facts = now.facts
    return facts.get("chance") == "big" or float(facts.get("xg", 0)) >= _BIG_CHANCE_XG or is_penalty(facts)


def _chance_missed(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    facts, lead = now.facts, state.lead(side) if state.follows_score else None
    left = time_left(state, now)
    if lead in (-1, 0) and "outcome" in facts and facts["outcome"] != "on_target" and _is_big_chance(now):
        slots = sides(state.match, side) | given(time=left)
        topic = "could_have_levelled" if lead else "could_have_led"
        yield Point(topic, slots, cited(goals_of(state)), 60 if left or lead or is_penalty(facts) else MINOR)


def _shooter(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    name = now.facts.get("player")
    if not name or (goals := state.total("goal", side, name)) is None:
        return
    if goals == 2 and "outcome" in now.facts:
        scored = cited(state.history.log("goal", side, name))
        yield Point("on_a_hat_trick", {"player": name}, scored, 58, (side, name))
    elif not goals and (count := state.total("attempt", side, name) or 0) >= 3:
        earlier, weight = (
            cited(state.history.log("attempt", side, name), now),
            TELLING if count > 3 else MINOR,
        )
        yield Point(
            "keeps_trying", {"player": name, **_count(count)}, earlier, weight, (side, name, count // 4)
        )


def _corners(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    run = _within(state.history.log("corner", side), now, _CORNERS_MS)
    if state.total("corner", side) and len(run) >= _CORNERS_IN_A_RUN:
        minutes = amount((now.elapsed - run[0].elapsed) // MINUTE + 1, "minute")
        slots = sides(state.match, side) | _count(len(run)) | {"span": minutes}
        yield Point("corner_run", slots, cited(run, now), 52, (side, now.elapsed // _LONG_SPELL_MS))


def _departure(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    if not (name := now.facts.get("player_off")):
        return
    counts = {topic: state.total(topic, side, name) for topic in ("goal", "assist")}
    if feats := tuple(amount(count, topic) for topic, count in counts.items() if count):
        events = cited([m for topic in counts for m in state.history.log(topic, side, name)])
        yield Point("leaves_with", {"player": name, "feats": feats}, events, 55 if counts["goal"] else MINOR)


def _cards(state: Situation, now: Moment, side: Side) -> Iterator[Point]:
    history, name = state.history, now.facts.get("player")
    if now.type in DISMISSALS and (left := state.short_of(side)):
        topic = "level_numbers" if left == state.short_of(other(side)) else "down_to"
        reds = cited([red for team in SIDES for red in history.log("dismissal", team)], now)
        yield Point(topic, sides(state.match, side) | {"left": Number(left)}, reds, 100)
    if now.type != "yellow_card":
        return
    if (cards := cards_shown(state)) > 3:
        shown = cited([card for team in SIDES for card in history.log("card", team)], now)
        yield Point("match_cards", _count(cards), shown, TELLING if cards % 3 == 1 else MINOR)
    if (
        name
        and (fouls := state.total("foul", side, name) or 0) > 2
        and not history.log("foul", side, name)[-1].event.narrated
    ):
        yield Point(
            "fouls_add_up", {"player": name, **_count(fouls)}, cited(history.log("foul", side, name)), 56
        )
    periods, clock = state.match.periods, now.clock
    early = clock and clock.period == 1 and clock.ms < periods.half_ms // 2
    if name and early and len(history.log("booking", side, name)) == 1:
        yield Point("booked_early", {"player": name}, (), MINOR, (side,))

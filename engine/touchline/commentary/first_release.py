"""Whether a remark stored by release 0.1 is still true. Its rule may be gone, so its words are checked."""

from collections.abc import Iterable, Iterator, Sequence

from touchline.commentary.match_points import goals_of
from touchline.commentary.points import Point, topic_of
from touchline.commentary.situation import Situation
from touchline.commentary.summaries import scoreline
from touchline.languages.slots import Nth, Number, Phrase, Value, amount, at_minute, person, team, when
from touchline.languages.wordbook import Wordbook
from touchline.match.event_types import ROLES
from touchline.match.facts import SIDES, Side, other
from touchline.match.lines import Sentence
from touchline.match.report import Report
from touchline.match.state import Moment

_LEADS = {
    0: "level goalless equaliser next_goal change_level half_level ends_level fight_back",
    1: "narrow_lead clear_lead pushing_on holding_on turned_round half_lead won ends_ahead change_ahead",
    -1: "chasing no_help change_behind",
}
_SIGNS = {topic: sign for sign, topics in _LEADS.items() for topic in topics.split()}
_OF_PLAYER = {
    "brace": ("goal", 2),
    "hat_trick": ("goal", 3),
    "more_goals": ("goal", 0),
    "assists": ("assist", 0),
}
_OF_TEAM = ("team_count", "team_offences", "team_first", "ahead_on", "figures")
_RECALLED = {
    "was_scorer": "goal", "last_goal": "goal", "was_booked": "yellow_card", "already_booked": "yellow_card",
    "was_substitute": "substitution", "was_offender": "foul", "was_offside": "offside",
}  # fmt: skip
_WORDS = Wordbook("en")


def still_true(
    sentence: Sentence, now: Moment, state: Situation, report: Report, points: Sequence[Point]
) -> bool:
    topic, said = topic_of(sentence), dict(sentence.facts)
    if sentence.key != topic or not all(id_ in report.moves.index for id_ in sentence.events):
        return False  # Only that release kept the topic as the key.
    events = [report.by_id[id_].moment for id_ in sentence.events]
    named = {_WORDS.words(team(state.match, side)): side for side in SIDES}
    if not all(said[slot] in named for slot in ("team", "rival") if slot in said):
        return False
    side = (
        named[said["team"]]
        if "team" in said
        else other(named[said["rival"]])
        if "rival" in said
        else now.side
    )
    people = [m.facts[role] for m in events or [now] for role in ROLES if role in m.facts]
    if "player" in said and not any(_WORDS.words(person(name)).endswith(said["player"]) for name in people):
        return False
    if "query" in said:
        return _season_holds(said, [point for point in points if point.topic == topic])
    periods = state.match.periods
    times = (told for m in (*events, now) for told in (when(m, now, periods), at_minute(m, periods)))
    values: dict[str, Iterable[Value]] = {
        "when": times,
        "margin": [amount(abs(state.lead("home") or 0), "goal")],
        "scoreline": [scoreline(state.match, state.score)] if state.score else [],
        "left": [Number(state.short_of(team) or 0) for team in SIDES],
    }
    stated = (_says(said[slot], true) for slot, true in values.items() if slot in said and topic != "clock")
    return all(stated) and all(_checks(topic, said, events, now, state, side))


def _says(text: str, values: Iterable[Value]) -> bool:
    return any(_WORDS.words(value) == text.replace("none", "no") for value in values)


def _counts(said: dict[str, str], count: int | None, implied: int = 0) -> bool:
    text = said.get("count") or said.get("nth") or said.get("cards")
    if count is None or text is None:
        return count == implied
    return _says(text, (Number(count), Nth(count), amount(count, "yellow_card")))


def _checks(
    topic: str, said: dict[str, str], events: list[Moment], now: Moment, state: Situation, side: Side | None
) -> Iterator[bool]:
    if topic in _SIGNS:
        lead = state.lead(side if side and ("team" in said or "rival" in said or _SIGNS[topic]) else "home")
        yield lead is not None and (lead > 0) - (lead < 0) == _SIGNS[topic]
        yield {goal.event.id for goal in goals_of(state)} <= {m.event.id for m in (*events, now)}
    elif topic in _OF_PLAYER:
        kind, implied = _OF_PLAYER[topic]
        yield _counts(
            said, state.total(kind, side, now.facts.get("assist" if kind == "assist" else "player")), implied
        )
    elif topic in _OF_TEAM and side:
        thing = (said.get("thing") or said.get("things", "")).removesuffix("s")
        kind = {"shot": "attempt", "change": "substitution"}.get(thing, thing)
        yield _counts(said, state.total(kind, side), 1)
        yield "other" not in said or _counts({"count": said["other"]}, state.total(kind, other(side)))
    elif topic in ("match_cards", "first_card", "bookings"):
        yield _counts(said, state.both("card"), 1)
    elif topic in ("scorers", "sent_off") and side:
        logged = state.history.log("scored" if topic == "scorers" else "dismissal", side)
        yield len(logged) == len(events) and all((m.player or "") in " ".join(said.values()) for m in logged)
    elif topic in _RECALLED:
        yield all(moment.type == _RECALLED[topic] for moment in events)
        yield topic != "last_goal" or goals_of(state)[-1:] == events


def _season_holds(said: dict[str, str], points: Sequence[Point]) -> bool:
    """A tally must agree with today's count. The rest spoke only of earlier matches."""
    if "nth" not in said and not (points and "count" in said):
        return True
    slot = "nth" if "nth" in said else "count"
    return _says(said[slot], (point.slots.get(slot, Phrase("nothing")) for point in points))

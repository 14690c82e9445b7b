"""The match report: a headline, the result, the goals and chances in order, and the figures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from touchline.commentary import summaries
from touchline.commentary.build_up import build_up
from touchline.commentary.event_brief import describe
from touchline.commentary.match_points import cards_shown, cited, goals_of
from touchline.commentary.mentions import Mentions
from touchline.commentary.move_facts import move_facts
from touchline.commentary.points import Point, Wording, given, sides
from touchline.commentary.season_points import Season
from touchline.commentary.situation import Situation
from touchline.languages.brief import Brief
from touchline.languages.slots import Number, Phrase, Value, amount, at_minute, gap
from touchline.match.clock import MINUTE, SHOOT_OUT
from touchline.match.event_types import DISMISSALS
from touchline.match.facts import SIDES, Side, other
from touchline.match.lines import Sentence
from touchline.match.moves import is_attempt, is_penalty
from touchline.match.report import Report
from touchline.match.state import Moment

_INCIDENTS, _MOST_GOALS = 10, 14
"""About 250 words' worth; and the score beyond which the scorers are only listed."""
_ONE_ATTACK_MS = 2 * MINUTE
_WORTH_TELLING = 0.08
_LONG_RANGE_M = 23
_NOTHING = Phrase("nothing")
_RANGES = ("close_range", "edge_of_box", "outside_box", "long_range")
_SUPPLIES = ("cross", "corner", "free_kick", "through_ball", "cut_back")
_MISSES = {"woodwork": 3, "saved": 4, "off_target": 2, "missed": 2}
"""How many of each are told at most."""
_ROUT, _THRILLER, _BUSY_KEEPER = 4, 6, 4


def article(
    report: Report, state: Situation, season: Season | None, stored: Sequence[Sentence]
) -> tuple[Sentence, ...]:
    """`state` is that at the end of the match. Stored sentences that still hold are kept."""
    writer, squad = _Writer(report, state, season), [player.name for player in report.match.squad]
    headline, lede = writer.result()
    incidents = groupby(writer.incidents(), key=lambda incident: incident[0])
    paragraphs = [[lede], *([point for _, point in part] for _, part in incidents), list(writer.figures())]
    names = Mentions(squad)
    names.add(goal.player for goal in goals_of(state) if goal.player)  # A headline has surnames.
    said = [(0, Wording(report.match, names).say(headline, report.match.title, stored))]
    wording = Wording(report.match, Mentions(squad))
    for number, points in enumerate(filter(None, paragraphs), 1):
        said += [(number, wording.say(point, (report.match.title, len(said)), stored)) for point in points]
    return tuple(
        replace(sentence, facts=tuple((dict(sentence.facts) | {"paragraph": str(number)}).items()))
        for number, sentence in said
    )


class _Writer:
    def __init__(self, report: Report, state: Situation, season: Season | None) -> None:
        self._report, self._state, self._season, self._match = report, state, season, report.match
        self._goals = goals_of(state)
        self._all_goals = state.both("scored") is not None

    def result(self) -> tuple[Point, Point]:
        report, state, score = self._report, self._state, self._report.score
        side, extra = report.winner or "home", dict[str, Value]()
        setting = summaries.competition(self._match, self._season) or _NOTHING
        slots = sides(self._match, side) | {"competition": setting}
        slots |= {"score": f"{max(score)}-{min(score)}"} if score else {}
        if report.abandoned:
            topic = "abandoned"
        elif report.winner and report.shootout:
            topic, extra = "shootout", {"tally": f"{max(report.shootout)}-{min(report.shootout)}"}
        elif report.winner and score:
            topic, extra = self._victory(report.winner, max(score) - min(score))
        elif score and score[0] == score[1]:
            topic = "draw" if any(score) else "goalless"
            if self._all_goals and self._goals and (side := self._goals[-1].credited or side):
                topic, slots = "fought_back", slots | sides(self._match, side)
        else:
            topic = "unscored"
        facts = slots | extra
        return Point(f"headline_{topic}", facts), Point(f"lede_{topic}", facts, cited(goals_of(state)))

    def _victory(self, side: Side, margin: int) -> tuple[str, dict[str, Value]]:
        if not self._all_goals:
            return "won", {}
        own = Counter(goal.player for goal in self._state.history.log("goal", side) if goal.player)
        player, most = own.most_common(1)[0] if own else ("", 0)
        most = self._state.total("goal", side, player) or 0 if most else 0
        late = summaries.late_winner(self._state, side)
        if most == 3:
            return "hat_trick", {"player": player}
        if late and late.type == "goal" and late.player:
            return "late_winner", {"player": late.player}
        if self._state.worst[side]:
            return "comeback", {}
        if margin >= _ROUT:
            return "rout", {}
        if most == 2 and list(own.values()).count(2) == 1:
            return "brace", {"player": player}
        if len(self._goals) == 1 and most:
            return "only_goal", {"player": player}
        if len(self._goals) >= _THRILLER and margin <= 2:
            return "thriller", {"count": Number(len(self._goals))}
        named = len(own) > 1 and own.total() == self._state.total("scored", side)
        return "won", given(players=tuple(own) if named else None)

    def incidents(self) -> Iterator[tuple[int, Point]]:
        """Each with the paragraph that it belongs to."""
        history, listed = self._state.history, len(self._goals) > _MOST_GOALS
        told = [] if listed else list(self._goals)
        told += [red for side in SIDES for red in history.log("dismissal", side)[:3] if red.player]
        misses = [m for side in SIDES for m in history.log("miss", side) if m.player and _danger(m)]
        misses.sort(key=_danger, reverse=True)
        for miss in misses[: 3 * _INCIDENTS]:
            apart = all(abs(miss.elapsed - moment.elapsed) > _ONE_ATTACK_MS for moment in told)
            alike = sum(moment.facts.get("outcome") == miss.facts["outcome"] for moment in told)
            room = apart and len(told) < _INCIDENTS and alike < _MISSES[miss.facts["outcome"]]
            if room or (is_penalty(miss.facts) and len(told) < 2 * _INCIDENTS):
                told.append(miss)
        explained = set[str]()
        told.sort(key=lambda moment: moment.elapsed)
        named, led, previous = set[str | None](), set[Side | None](), None
        for part, moments in groupby(
            told, key=lambda moment: min(moment.clock.period, 3) if moment.clock else 0
        ):
            for now in moments:
                between = self._soon_after(now, previous)
                point = self._incident(now, between, now.credited in led)
                yield part, replace(point, known=now.player in named)
                led.update([now.credited] if point.topic.endswith("ahead") else [])
                named.update((now.player, now.facts.get("assist")))
                # Only every other time is counted from the one before.
                previous = None if between else now
                for cause in self._behind(now):
                    yield from [(part, cause)] * (cause.topic not in explained)
                    explained.add(cause.topic)
            yield from ((part, point) for point in self._first_half()) if part == 1 else ()
        for side in SIDES if listed else ():
            if scorers := summaries.scorers_of(self._state, side):
                yield SHOOT_OUT, Point("scorers", sides(self._match, side) | {"scorers": scorers})
        yield from ((SHOOT_OUT, point) for point in self._shoot_out())

    def _incident(self, now: Moment, between: Phrase | None, led_before: bool) -> Point:
        moves, side = self._report.moves, now.credited or now.side
        assert side
        facts = now.facts | move_facts(moves, moves.index[now.event.id])
        timed = Phrase("gap_later", gap=between) if between else at_minute(now, self._match.periods)
        slots = sides(self._match, side) | given(player=now.player)
        slots["when"] = Phrase("spaced", it=timed) if now.clock else _NOTHING
        if now.type in DISMISSALS:
            topic = f"told_{now.type}"
        elif now.scores:
            topic = f"told_{'own_' * (now.type == 'own_goal')}{_effect(now, side)}"
            topic += "_again" * (topic == "told_ahead" and led_before)
            slots |= {"score": f"{max(now.score)}-{min(now.score)}"} if now.score else {}
        elif is_penalty(facts):
            topic = "told_penalty_saved" if facts.get("outcome") == "saved" else "told_penalty_missed"
        else:
            topic = f"told_{facts['outcome']}"
        if is_attempt(facts):
            kicks = (
                moves.kind(c.index) for c in moves.causes(moves.index[now.event.id]) if c.tie == "set_piece"
            )
            slots |= given(
                how=_how(facts, _range(describe(now, self._match))),
                supply=_supply(facts, next(kicks, None)),
                keeper=facts.get("keeper"),
            )
        return Point(topic, slots, (now.event.id,))

    def _soon_after(self, now: Moment, previous: Moment | None) -> Phrase | None:
        soon = previous and now.elapsed - previous.elapsed < self._match.periods.half_ms // 6
        return gap(previous, now) if previous and soon else None

    def _behind(self, now: Moment) -> Iterator[Point]:
        """The offence that gave a penalty, or how a goal's move began."""
        moves, side = self._report.moves, now.side
        index = moves.index[now.event.id]
        if is_penalty(now.facts) and moves.dense and (foul := moves.offence(index)) is not None:
            facts = moves.facts[foul]
            topic = "told_handball" if facts.get("reason") == "handball" else "told_foul"
            if "player" in facts:
                slots = given(player=facts["player"], opponent=facts.get("opponent"))
                yield Point(topic, slots, (moves.moments[foul].event.id,))
        elif now.type == "goal" and side:
            points = build_up(moves, index, now.facts, self._match)
            for point in [p for p in points if p.topic in ("break", "passing_move") and p.weight][:1]:
                yield replace(point, topic=f"told_{point.topic}")

    def _first_half(self) -> Iterator[Point]:
        history, moments = self._state.history, self._report.moves.moments
        first = [moment for moment in moments if moment.clock and moment.clock.period == 1]
        if len(first) == len(moments) or not (score := first[-1].score) or not self._all_goals:
            return
        slots = sides(self._match, SIDES[score[1] > score[0]]) | given(score=f"{max(score)}-{min(score)}")
        yield Point("told_half_level" if score[0] == score[1] else "told_half_lead", slots)
        shots = [
            [shot for shot in history.log("attempt", side) if shot.clock and shot.clock.period == 1]
            for side in SIDES
        ]
        if self._state.both("attempt") and (more := summaries.more_shots(self._match, *map(len, shots))):
            yield Point("told_first_half", more[1])

    def _shoot_out(self) -> Iterator[Point]:
        kicks = [entry.moment for entry in self._report.counted if entry.moment.in_shoot_out]
        kicks = [kick for kick in kicks if is_attempt(kick.facts)]
        if not (kicks and self._report.shootout and self._report.winner):
            return
        for side in (other(self._report.winner), self._report.winner):
            misses = [kick for kick in kicks if kick.side == side and kick.type != "goal"]
            if misses and all(miss.player for miss in misses):
                names = tuple(dict.fromkeys(miss.player or "" for miss in misses))
                yield Point("told_kicks_missed", sides(self._match, side) | {"players": names}, cited(misses))
        if kicks[-1].type == "goal" and kicks[-1].player and kicks[-1].side == self._report.winner:
            slots = sides(self._match, self._report.winner) | {"player": kicks[-1].player}
            yield Point("told_winning_kick", slots, cited(kicks[-1:]))

    def figures(self) -> Iterator[Point]:
        state, winner = self._state, self._report.winner
        for topic, made in (("attempt", "total_shots"), ("corner", "total_corners")):
            home, away = (state.total(topic, side) for side in SIDES)
            if home is not None and away is not None and max(home, away) > 1:
                side = SIDES[away > home]
                slots = sides(self._match, side) | {"count": Number(max(home, away))}
                slots |= {"other": Number(min(home, away))}
                beaten = topic == "attempt" and winner == other(side)
                yield Point(f"{made}_level" if home == away else f"{made}_in_vain" if beaten else made, slots)
        for side in SIDES if state.both("attempt") else ():
            saves = state.history.log("save", side)
            keepers = {save.facts.get("keeper") for save in saves}
            if len(saves) >= _BUSY_KEEPER and len(keepers) == 1 and (keeper := keepers.pop()):
                slots = sides(self._match, side) | {"keeper": keeper, "count": Number(len(saves))}
                yield Point("total_saves", slots, cited(saves))
        booked = [card for side in SIDES for card in state.history.log("booking", side)]
        if (cards := cards_shown(state)) > 3:
            yield Point("total_cards", {"cards": amount(cards, "yellow_card")}, cited(booked))
        elif cards and cards == len(booked) and all(card.player for card in booked):
            yield Point(
                "total_booked", {"players": tuple(card.player or "" for card in booked)}, cited(booked)
            )
        if self._season and winner and not self._report.shootout:
            yield from self._season.after_a_win(state, winner)


def _danger(miss: Moment) -> float:
    """How much a miss deserves a sentence; 0 for none."""
    facts = miss.facts
    if facts.get("outcome") not in _MISSES or (facts["outcome"] == "missed" and not is_penalty(facts)):
        return 0
    rare = 2 if is_penalty(facts) else 1 if facts["outcome"] == "woodwork" else 0
    near = {"close_range": 0.25, "box": 0.1, "penalty_spot": 0.12}.get(facts.get("zone", ""), 0.03)
    noted = 0.3 * (facts.get("chance") == "big" or facts.get("stop") == "great")
    danger = rare + noted + float(facts.get("xg", near)) + 0.08 * (facts["outcome"] == "saved")
    return danger if danger >= _WORTH_TELLING else 0


def _effect(goal: Moment, side: Side) -> str:
    if goal.score is None:
        return "goal"
    own, rival = goal.score if side == "home" else goal.score[::-1]
    if own <= rival:
        return "level" if own == rival else "pulls_back"
    return "extends" if own - rival > 1 else "ahead"


def _range(brief: Brief) -> str | None:
    """The line's own reading of where a shot came from."""
    metres = brief.slots.get("[DISTANCE]")
    if isinstance(metres, str) and metres.isdecimal() and int(metres) >= _LONG_RANGE_M:
        return "long_range"
    return brief.details.get("zone") if brief.details.get("zone") in _RANGES else None


def _how(facts: dict[str, str], zone: str | None) -> Phrase:
    if "set_piece" in facts or facts.get("type") in ("penalty", "free_kick"):
        return Phrase(f"how_{facts.get('set_piece') or facts['type']}")
    way = "header" if facts.get("body_part") == "head" else facts.get("technique")
    reach = Phrase(f"from_{zone}") if zone else _NOTHING
    return Phrase(f"how_{way}", range=reach) if way in ("header", "volley", "chip", "deflected") else reach


def _supply(facts: dict[str, str], set_piece: str | None) -> Phrase:
    if facts.get("build_up") == "rebound":
        return Phrase("supply_rebound")
    if "set_piece" in facts:
        return _NOTHING
    if "assist" not in facts:
        return Phrase(f"following_{set_piece}") if set_piece in ("corner", "free_kick") else _NOTHING
    kind = facts["build_up"] if facts.get("build_up") in _SUPPLIES else "pass"
    return Phrase(f"supply_{kind}", assist=facts["assist"])

"""Who is on the pitch, in the book and sent off, and how many each side has left."""

from itertools import islice

from touchline.match.checks.inquiry import Inquiry, drop, gap
from touchline.match.checks.people import name_fit
from touchline.match.clock import MINUTE, SECOND
from touchline.match.event_types import CARDS, DISMISSALS
from touchline.match.facts import SIDES, Side
from touchline.match.findings import Fix, edit, is_checked
from touchline.match.moment import Moment, Person

_ELEVEN, _FEWEST, _MOST_BOOKED = 11, 5, 30
_SENIOR_HALF_MS, _SENIOR_PLAY_MS = 40 * MINUTE, 72 * MINUTE
_ONE_CARD_MS, _ONE_INCIDENT_MS = 30 * SECOND, 2 * MINUTE
_ON_THE_BALL = frozenset(
    "goal own_goal shot corner free_kick penalty foul offside throw_in goal_kick cross pass clearance save "  # noqa: SIM905
    "dribble tackle interception block".split()
)


def team_size(log: Inquiry) -> int | None:
    """As given; else by the line-ups; else eleven, once the log is longer than any small-sided match."""
    match = log.match
    starters = {sum(bool(p.starter) for p in match.squad if p.side == side) for side in SIDES}
    if match.team_size or _ELEVEN in starters:
        return match.team_size or _ELEVEN
    if _FEWEST <= max(starters) < _ELEVEN:
        return starters.pop() if len(starters) == 1 else None
    last = next((moment for moment in reversed(log.counted) if not moment.in_shoot_out), None)
    if last is None or match.periods.half_ms < _SENIOR_HALF_MS:
        return None
    if last.clock:
        return _ELEVEN if match.periods.start(last.clock.period) + last.clock.ms >= _SENIOR_PLAY_MS else None
    # A video's times take in the break too.
    first_half = next(iter(log.of(["period_end"])), last).position
    return _ELEVEN if last.position >= _SENIOR_PLAY_MS and first_half >= _SENIOR_HALF_MS else None


class Pitch:
    def __init__(self, log: Inquiry, size: int | None, only: Side | None) -> None:
        """`only` is the one team that the log is about."""
        self._log, self._size, squad = log, size, log.match.squad
        self._on_pitch: frozenset[Person] = frozenset((p.side, p.name) for p in squad if p.starter)
        self._bench: set[Person] = {(p.side, p.name) for p in squad if p.starter is False}
        self._listed: set[Person] = {(p.side, p.name) for p in squad}
        self._booked: frozenset[Person] = frozenset()
        self._sent_off: frozenset[Person] = frozenset()
        self._left = {side: size if only in (None, side) else None for side in SIDES}
        self._yellows: dict[Person, Moment] = {}
        self._reds: dict[Person, Moment] = {}
        self._gone: dict[Person, Moment] = {}
        self._last_red: dict[Side | None, Moment] = {}
        self._last_seen = {(m.side, m.player): m for m in log.counted if m.facts.get("type") in _ON_THE_BALL}

    def play(self) -> None:
        players = self._left["home"], self._left["away"]
        for moment in self._log.moments:
            kind = moment.type
            if kind == "substitution":
                self._substitute(moment)
            elif moment.counted and kind in CARDS:
                self._book(moment)
                players = self._left["home"], self._left["away"]
            elif moment.counted and kind == "card":  # Of a colour that its source does not tell.
                self._lose_count(moment.side)
                players = self._left["home"], self._left["away"]
            elif moment.counted and self._gone and kind in _ON_THE_BALL:
                self._check_present(moment)
            moment.on_pitch, moment.booked, moment.sent_off = self._on_pitch, self._booked, self._sent_off
            moment.players = players

    def _substitute(self, moment: Moment) -> None:
        facts, side = moment.facts, moment.side
        if name := facts.get("player"):  # The one coming on or going off, where that can be told.
            if name not in (facts.get("player_on"), facts.get("player_off")):
                if "player_on" in facts or ("player_off" not in facts and (side, name) in self._on_pitch):
                    facts.setdefault("player_off", name)
                elif "player_off" in facts or (side, name) in self._bench:
                    facts["player_on"] = name
            for role in ("player_on", "player_off"):
                if facts.get(role) == name:
                    facts.pop("player", "")
                    moment.unsure |= {role} if "player" in moment.unsure else set()
        if moment.counted and (off := moment.known.get("player_off")):
            self._on_pitch -= {(side, off)}
            self._bench.add((side, off))
            self._gone[side, off] = moment
        if moment.counted and (on := moment.known.get("player_on")):
            self._on_pitch |= {(side, on)}
            self._bench.discard((side, on))
            self._gone.pop((side, on), None)

    def _check_present(self, moment: Moment) -> None:
        name = moment.facts.get("player", "")
        left = self._gone.get((moment.side, name))
        if not left or moment.elapsed - left.elapsed <= MINUTE:
            return
        if is_checked(moment.event, "gone"):
            del self._gone[moment.side, name]
            return
        del moment.facts["player"]
        how = "substituted" if left.type == "substitution" else "sent off"
        text = f"{name} was {how} at {self._log.when(left)}, so the name is not spoken here"
        self._log.ask(
            "gone", moment, text, edit("It was someone else", player=""), Fix("It is right", "keep")
        )

    def _book(self, card: Moment) -> None:
        log, side, name = self._log, card.side, card.facts.get("player")
        person = side, name or ""
        if original := None if is_checked(card.event, "repeat") else self._original(card, person):
            drop(card, original)
            if card.type == original.type:  # A red after a second yellow is how many people log it.
                text = f"it repeats the card at {log.when(original)}, so it counts once"
                log.note("repeat", card, text, Fix("Delete it", "delete"), Fix("Count it as logged", "keep"))
            return
        if card.type == "yellow_card" and name and not card.in_shoot_out:
            if person in self._yellows and not is_checked(card.event, "second_yellow"):
                self._second_yellow(card, person)
            elif self._may_be_booked(card, person):
                self._lose_count(side)
            self._yellows[person] = card
            self._booked |= set() if card.unsure else {person}
        if card.type in DISMISSALS and (name or "manager" not in card.facts):
            self._send_off(card, person)

    def _may_be_booked(self, card: Moment, person: Person) -> bool:
        """Under a name that fits two players, this card's or an earlier one's."""
        earlier = islice(reversed(self._yellows.items()), _MOST_BOOKED)
        return any(
            side == person[0] and "player" in card.unsure | first.unsure and name_fit(name, person[1])
            for (side, name), first in earlier
        )

    def _original(self, card: Moment, person: Person) -> Moment | None:
        """The card that this one logs again."""
        named = bool(person[1]) and "player" not in card.unsure
        if card.type == "yellow_card":
            red, yellow = self._reds.get(person), self._yellows.get(person)
            if red and red.type == "second_yellow" and gap(red, card) <= _ONE_CARD_MS:
                return red
            return yellow if yellow and gap(yellow, card) <= _ONE_CARD_MS else None
        if named and person in self._reds:
            return self._reds[person]
        last = self._last_red.get(card.side)
        if last and gap(last, card) <= _ONE_INCIDENT_MS:
            names = last.facts.get("player"), card.facts.get("player")
            if not all(names) or names[0] == names[1]:
                if last.type != card.type or all(names):
                    return last
                self._lose_count(card.side)  # One card tagged twice, or two players off.
        return None

    def _second_yellow(self, card: Moment, person: Person) -> None:
        log, (side, name) = self._log, person
        text = f"{name} was booked at {log.when(self._yellows[person])} too"
        fixes = edit("It is a sending-off", type="second_yellow"), Fix("It is not", "keep")
        later = self._last_seen.get(person)
        if "player" in card.unsure or (later and later.elapsed - card.elapsed > _ONE_INCIDENT_MS):
            card.unsure |= {"player"}
            self._lose_count(side)
            why = "may be two players" if not later or later.elapsed <= card.elapsed else "plays on"
            log.ask("second_yellow", card, f"{text}, but {why}, so the players are not counted", *fixes)
        else:
            card.facts["type"] = "second_yellow"
            log.note("second_yellow", card, f"{text}, so this is a sending-off", *fixes)

    def _send_off(self, card: Moment, person: Person) -> None:
        side, name = person
        self._last_red[side] = card
        if name and "player" not in card.unsure:
            self._reds[person] = self._gone[person] = card
            self._sent_off |= {person}
            self._on_pitch -= {person}
        listed = sum(listed_side == side for listed_side, _ in self._listed)
        stranger = name and not any(
            person in people for people in (self._listed, self._booked, self._last_seen)
        )
        if person in self._bench and "substitution" in self._log.match.complete_types:
            return  # A substitute or a replaced player leaves nobody short.
        if not side or person in self._bench or (stranger and self._size and listed > self._size):
            self._lose_count(side)  # With changes unlogged, or with a coach, one cannot tell.
        elif left := self._left[side]:
            self._left[side] = left - 1
        elif not self._size and len(self._last_red) == 1 and len(self._reds) <= 1:
            text = "The size of the teams is not known, so the players are not counted"
            self._log.ask("team_size", None, text, Fix("Check the set-up", "open"), remedy="team_size")

    def _lose_count(self, side: Side | None) -> None:
        for team in [side] if side else SIDES:
            self._left[team] = None

"""Replays a match's events into moments: each event with all that the match state adds to it."""

from dataclasses import dataclass, field, replace
from typing import Literal, cast

from touchline.match.clock import SHOOT_OUT, Clock
from touchline.match.event_types import DISMISSALS, GOALS, ROLES
from touchline.match.events import Event
from touchline.match.facts import SIDES, Side, other
from touchline.match.lineups import Player, find_player
from touchline.match.match import Score
from touchline.match.names import name_words
from touchline.match.scoreboard.shown_scores import screened_scores
from touchline.match.scores import Tally, parse_score, running_scores
from touchline.match.timeline import Timeline

Person = tuple[Side | None, str]
_SILENT = Tally()


@dataclass(slots=True)
class Moment:
    event: Event
    position: int
    """See `Timeline.position`."""
    video_ms: int | None
    clock: Clock | None
    facts: dict[str, str]
    """The event's values, with the team and the direction of a substitution where those follow."""
    score: Score | None = None
    """After the event; None where the log cannot be trusted."""
    on_pitch: frozenset[Person] = frozenset()
    """After the event. Empty without a line-up and substitutions."""
    booked: frozenset[Person] = frozenset()
    sent_off: frozenset[Person] = frozenset()
    counted: bool = True
    """False for a suggestion that has not been accepted or included, and for an event logged twice."""
    cut_ms: int = 0
    """What `elapsed` adds to the position."""
    shootout: Score | None = None
    """Kicks scored in the shoot-out, this one included; None before it, and where kicks may be missing."""
    players: tuple[int | None, int | None] = (None, None)
    """How many each side has on the pitch after the event, where that is certain."""
    ends: Literal["match", "abandoned"] | None = None
    """On the whistle after which no more is played."""
    unsure: frozenset[str] = frozenset()
    """The roles whose name may mean several people. They are said of this event, and count nowhere."""

    @property
    def elapsed(self) -> int:
        """See `Timeline.elapsed`."""
        return self.position + self.cut_ms

    inferred: frozenset[str] = frozenset()
    """The facts that the ranker worked out. They are said of this event, and count nowhere."""

    @property
    def known(self) -> dict[str, str]:
        """The facts that a source states."""
        if not (hidden := self.inferred | self.unsure):
            return self.facts
        return {name: value for name, value in self.facts.items() if name not in hidden}

    @property
    def vouched(self) -> "Moment":
        """Without what was worked out: the form in which it may be counted."""
        if not (self.inferred or self.unsure):
            return self
        return replace(self, facts=self.known, inferred=frozenset(), unsure=frozenset())

    @property
    def type(self) -> str | None:
        return self.facts.get("type")

    @property
    def side(self) -> Side | None:
        return cast("Side | None", self.facts.get("team"))

    @property
    def player(self) -> str | None:
        return self.facts.get("player") or self.facts.get("player_on")

    @property
    def in_shoot_out(self) -> bool:
        return self.clock is not None and self.clock.period == SHOOT_OUT

    @property
    def scores(self) -> bool:
        """Whether it is a goal that counts."""
        return self.type in GOALS and not self.in_shoot_out and self.facts.get("outcome") != "disallowed"

    @property
    def credited(self) -> Side | None:
        """The side whose score it raises."""
        if not self.scores or self.side is None or "team" in self.inferred:
            return None
        return other(self.side) if self.type == "own_goal" else self.side


@dataclass
class _Pitch:
    on_pitch: frozenset[Person]
    booked: frozenset[Person] = frozenset()
    sent_off: frozenset[Person] = frozenset()
    sides_seen: dict[str, set[Side]] = field(default_factory=dict)


def replay(timeline: Timeline, include_suggested: bool = False) -> list[Moment]:
    """Moments in match order. Suggested events change no state unless they are included."""
    squad = timeline.match.squad
    pitch = _Pitch(frozenset((player.side, player.name) for player in squad if player.starter))
    spellings: dict[tuple[str, Side | None], str] = {}
    first_spellings: dict[tuple[str, ...], str] = {}

    def spell(name: str, side: Side | None) -> str:
        if (name, side) not in spellings:
            listed = find_player(squad, name, side)
            spellings[name, side] = (
                listed.name if listed else first_spellings.setdefault(name_words(name) or (name,), name)
            )
        return spellings[name, side]

    moments, tallies = [], []
    for event in timeline.events:
        facts = dict(event.values)
        guesses = {name: facts.pop(name) for name, fact in event.best.items() if fact.source == "identity"}
        side = cast("Side | None", facts.get("team")) or _infer_side(facts, squad, pitch)
        if (
            side
            and event.type == "own_goal"
            and "team" in facts
            and event.best["team"].source == "scoreboard"
        ):
            side = other(side)  # The board tells who was credited.
        if side:
            facts["team"] = side
        for role in facts.keys() & ROLES:
            opposing = side and role in ("keeper", "opponent")
            facts[role] = spell(facts[role], other(side) if side and opposing else side)
        if event.type == "substitution":
            _direct_substitution(facts, side, squad, pitch)
        counts = event.status == "confirmed" or include_suggested
        if counts:
            _play(facts, side, pitch)
        place = timeline.position(event), timeline.video_ms(event), timeline.clock(event)
        moment = Moment(event, *place, facts, None, pitch.on_pitch, pitch.booked, pitch.sent_off, counts)
        if guesses:
            _add_guesses(moment, guesses, squad)
        moment.cut_ms = timeline.elapsed(event) - moment.position
        moments.append(moment)
        tells = counts and not moment.in_shoot_out and (moment.scores or "score" in facts)
        tallies.append(
            Tally(moment.scores, moment.credited, parse_score(facts.get("score"))) if tells else _SILENT
        )
    result, levels = timeline.match.result, timeline.levels
    positions = [moment.position for moment in moments]
    scores = (
        screened_scores(tallies, positions, result, levels) if levels else running_scores(tallies, result)
    )
    for moment, score in zip(moments, scores, strict=True):
        moment.score = score
    kicks = (0, 0)
    for moment in moments:
        if moment.in_shoot_out and moment.counted:
            scored = moment.type == "goal" and moment.facts.get("outcome") != "disallowed"
            kicks = (
                kicks[0] + (scored and moment.side == "home"),
                kicks[1] + (scored and moment.side == "away"),
            )
            moment.shootout = kicks
    return moments


def _add_guesses(moment: Moment, guesses: dict[str, str], squad: tuple[Player, ...]) -> None:
    """A guess that an edit has since contradicted is dropped."""
    if "player" in moment.facts:
        return
    side = moment.side or guesses.get("team")
    if not any(player.name == guesses.get("player") and player.side == side for player in squad):
        guesses.pop("player", None)
    moment.inferred = frozenset(guesses.keys() - moment.facts.keys())
    moment.facts = guesses | moment.facts


def _infer_side(facts: dict[str, str], squad: tuple[Player, ...], pitch: _Pitch) -> Side | None:
    name = facts.get("player") or facts.get("player_on") or facts.get("player_off")
    if not name:
        return None
    if listed := find_player(squad, name):
        return listed.side
    seen = pitch.sides_seen.get(name, set())
    # Both teams have a number 9, and a namesake in the squad makes the name ambiguous.
    doubtful = name.lstrip("#").isdecimal() or any(find_player(squad, name, side) for side in SIDES)
    return next(iter(seen)) if len(seen) == 1 and not doubtful else None


def _direct_substitution(
    facts: dict[str, str], side: Side | None, squad: tuple[Player, ...], pitch: _Pitch
) -> None:
    """Turn a plain `player` into the one coming on or going off, where that can be told."""
    name = facts.get("player")
    if not name:
        return
    if name not in (facts.get("player_on"), facts.get("player_off")):
        on_bench = any(p.name == name and p.side == side and p.starter is False for p in squad)
        if "player_on" in facts or ("player_off" not in facts and (side, name) in pitch.on_pitch):
            facts.setdefault("player_off", name)
        elif "player_off" in facts or on_bench:
            facts["player_on"] = name
        else:
            return
    del facts["player"]


def _play(facts: dict[str, str], side: Side | None, pitch: _Pitch) -> None:
    kind, name = facts.get("type"), facts.get("player")
    if name and side:
        pitch.sides_seen.setdefault(name, set()).add(side)
    if kind == "substitution":
        if "player_off" in facts:
            pitch.on_pitch -= {(side, facts["player_off"])}
        if "player_on" in facts:
            pitch.on_pitch |= {(side, facts["player_on"])}
    elif name and kind == "yellow_card":
        pitch.booked |= {(side, name)}
    elif name and kind in DISMISSALS:
        pitch.sent_off |= {(side, name)}
        pitch.on_pitch -= {(side, name)}

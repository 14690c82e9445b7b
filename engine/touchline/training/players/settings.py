"""Poses a puzzle with more or less given, for training and for measuring."""

import random
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from touchline.match.event_types import CARDS, GOALS
from touchline.match.events import Event
from touchline.match.facts import Fact
from touchline.match.speech import positioned, without_loops
from touchline.match.state import replay
from touchline.match.timeline import Timeline
from touchline.players.context import Told, shares
from touchline.players.situation import Situation
from touchline.training.players.corpus import Answer, Puzzle


@dataclass(frozen=True)
class Given:
    named: Literal["none", "previous", "earlier", "some"] = "none"
    """Which other events are named. `previous` is the line before, with earlier goals and cards."""
    team: bool = False
    speech: bool = True
    positions: bool = True
    details: bool = True
    """Whether the anonymous line is given, or only the event's type."""
    substitutions: bool = True
    surnames: bool = False
    """Whether the line-up gives only surnames."""
    drift_ms: int = 0
    """The spread of an error added to each time."""


_SETTINGS = (
    Given(),
    Given("previous", surnames=True, drift_ms=1500),
    Given("earlier", drift_ms=1000),
    Given("some", substitutions=False, drift_ms=1500),
    Given(positions=False, details=False, drift_ms=2000),
    Given("some", team=True, details=False),
    Given("some", speech=False),
)
_SPOTTING_SETTINGS = (Given(), Given("some", drift_ms=2500))


def training_settings(puzzle: Puzzle) -> tuple[Given, ...]:
    named = any(answer.player is not None for answer in puzzle.answers.values())
    return _SETTINGS if named else _SPOTTING_SETTINGS


def pose(puzzle: Puzzle, given: Given, seed: int = 0) -> tuple[Situation, Told, list[Answer]]:
    chance = random.Random(seed)
    squad = tuple(replace(p, position=p.position if given.positions else None) for p in puzzle.match.squad)
    events = [
        _posed(event, puzzle.answers[event.id], given, chance) if event.id in puzzle.answers else event
        for event in puzzle.events
        if given.substitutions or event.id in puzzle.answers
    ]
    if given.surnames:
        short = {player.name: player.name.split(" ", 1)[-1] for player in squad}
        short = {
            name: surname if [*short.values()].count(surname) == 1 else name
            for name, surname in short.items()
        }
        squad = tuple(replace(player, name=short[player.name]) for player in squad)
        events = [
            replace(e, facts=tuple(replace(f, value=short.get(f.value, f.value)) for f in e.facts))
            for e in events
        ]
    timeline = Timeline(replace(puzzle.match, squad=squad), events)
    moments = replay(timeline)
    asked = [moment for moment in moments if moment.event.id in puzzle.answers]
    speech = tuple(positioned(without_loops(puzzle.speech), timeline)) if given.speech else ()
    answers = [puzzle.answers[moment.event.id] for moment in asked]
    people = [(a.side, None if a.player is None else squad[a.player].name) for a in answers]
    positions = np.array([moment.position for moment in asked])
    earlier = np.greater.outer(positions, positions)
    key = np.array([moment.type in GOALS | CARDS for moment in asked])
    visible = {
        "none": np.zeros_like(earlier),
        "previous": earlier & (np.eye(len(asked), k=-1, dtype=bool) | key),
        "earlier": earlier,
        "some": np.random.default_rng(seed).random(earlier.shape) < chance.random(),
    }[given.named]
    told = Told(asked, shares(timeline.match, people), visible & [a.side is not None for a in answers])
    return Situation(timeline.match, moments, asked, speech), told, answers


def _posed(event: Event, answer: Answer, given: Given, chance: random.Random) -> Event:
    if not given.details:
        event = replace(event, text="", facts=tuple(fact for fact in event.facts if fact.name == "type"))
    if given.team and answer.side:
        event = replace(event, facts=(*event.facts, Fact("team", answer.side, "feed")))
    if given.drift_ms and not isinstance(event.at, int):
        ms = max(0, event.at.ms + round(chance.gauss(0, given.drift_ms)))
        event = replace(event, at=replace(event.at, ms=ms))
    return event

"""How long a line with its context and links takes, in a batch."""

import random
import time

from touchline.commentary.narrator import Narrator
from touchline.match.clock import MINUTE, Clock
from touchline.match.event_types import KINDS
from touchline.match.events import Event
from touchline.match.facts import SIDES
from touchline.match.match import Match
from touchline.match.report import build_report
from touchline.runtime.weights import Weights

_KINDS = ("shot", "shot", "corner", "foul", "cross", "pass", "free_kick", "offside", "yellow_card", "goal")


def measure(count: int = 200) -> dict[str, float]:
    """Generated events with a provider's detail, once the models are loaded."""
    narrator, match = Narrator(Weights.load()), Match(home="Northfield", away="Eastbrook")
    narrator.narrate(build_report(match, _events(20, seed=0), {}), {})
    report = build_report(match, _events(count, seed=1), {})
    start = time.perf_counter()
    lines = narrator.narrate(report, {})
    return {
        "ms per line with context": 1000 * (time.perf_counter() - start) / count,
        "share of lines with context": sum(line.context is not None for line in lines.values()) / count,
    }


def _events(count: int, seed: int) -> list[Event]:
    chance = random.Random(seed)
    events = []
    for index in range(count):
        kind, side = chance.choice(_KINDS), chance.choice(SIDES)
        details = {
            name: chance.choice(values)
            for name, values in KINDS[kind].speaks.items()
            if values and chance.random() < 0.3
        }
        clock = Clock(chance.randint(1, 2), chance.randrange(45 * MINUTE))
        events.append(
            Event(clock, id=index + 1).with_facts(
                type=kind, team=side, player=f"{side} {chance.randint(1, 11)}", **details
            )
        )
    return events

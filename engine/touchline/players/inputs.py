"""The network's inputs for the nameless events of one match."""

import numpy as np

from touchline.match.clock import MINUTE
from touchline.match.event_types import CARDS, GOALS
from touchline.match.lineups import Player
from touchline.match.state import Moment
from touchline.players.candidates import Standing
from touchline.players.context import Told, ties
from touchline.players.positions import LINES
from touchline.players.situation import Situation
from touchline.players.spoken_names import mention_inputs, talk_about, talk_around
from touchline.players.subject import placeholder_roles

_TYPES = (
    "goal", "own_goal", "shot", "corner", "free_kick", "penalty", "foul", "yellow_card", "second_yellow",
    "red_card", "offside", "cross", "pass", "injury", "dribble",
)  # fmt: skip
_GROUPS = ({"shot", "penalty", *GOALS}, {"foul", *CARDS}, CARDS, {"cross", "pass"}, {"corner", "free_kick"})
_DETAILS = {
    "outcome": ("saved", "blocked", "off_target", "cleared", "intercepted", "astray"),
    "body_part": ("head",),
    "zone": ("box", "edge_of_box", "outside_box", "long_range"),
    "build_up": ("cross", "corner", "pass", "free_kick"),
    "restart": ("corner", "free_kick", "goal_kick"),
    "delivery": ("short", "box", "through"),
    "reason": ("handball",),
}
_SHIRTS = ((1,), (2, 3), (4, 5, 6), (7, 11), (8,), (9,), (10,))


def network_inputs(situation: Situation, told: Told) -> dict[str, np.ndarray]:
    asked, squad = situation.asked, situation.match.squad
    known, guessed = ties(asked, told.moments), ties(asked, asked)
    if told.visible is not None:
        known *= told.visible[..., None]
        twins = np.equal.outer(*([m.event.id for m in ms] for ms in (told.moments, asked)))
        guessed *= ~(told.visible @ twins)[..., None]
    traits = [[_player(*pair) for pair in zip(squad, row, strict=True)] for row in situation.standings]
    inputs = {
        "events": np.column_stack([[_event(moment) for moment in asked], talk_around(situation)]),
        "players": np.concatenate([traits, talk_about(situation)], -1),
        "sides": situation.sides,
        "allowed": situation.allowed,
        "known": (known.transpose(0, 2, 1) @ told.players).transpose(0, 2, 1),
        "ties": guessed,
        **mention_inputs(situation),
    }
    return {name: np.ascontiguousarray(array, np.float32) for name, array in inputs.items()}


def _event(moment: Moment) -> list[bool]:
    people = len(placeholder_roles(moment.event.text))
    return [
        *(moment.type == kind for kind in _TYPES),
        *(moment.type in group for group in _GROUPS),
        *(moment.facts.get(name) == value for name, values in _DETAILS.items() for value in values),
        people == 1,
        people > 1,
        bool(moment.event.text) and not people,
    ]


def _player(player: Player, standing: Standing) -> list[bool]:
    position, leaves = standing.position, standing.leaves_in_ms
    return [
        *(position.line == line for line in LINES),
        position.line is None,
        position.flank == "centre",
        position.flank in ("left", "right"),
        *(player.number in numbers for numbers in _SHIRTS),
        player.side == "home",
        not standing.playing,
        not standing.playing and not standing.came_on and leaves is None,
        standing.came_on,
        leaves is not None and leaves < 5 * MINUTE,
    ]

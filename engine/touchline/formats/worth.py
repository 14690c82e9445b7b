"""How much an event matters, for choosing lines from a feed and for making room in subtitles."""

from collections.abc import Mapping

from touchline.match.facts import DISMISSALS, GOALS

NEVER_DROPPED = 100
ALWAYS = 70
"""From here up, an event gets a line whatever the density."""
_OWN_TYPE = 15
_BY_TYPE = {
    **dict.fromkeys(GOALS | DISMISSALS, NEVER_DROPPED),
    "penalty": 90, "yellow_card": 80, "substitution": 75, "period_end": 70, "shot": 60, "save": 50,
    "corner": 45, "injury": 40, "offside": 40, "kickoff": 38, "foul": 35, "added_time": 35, "cross": 30,
    "free_kick": 25, "dribble": 20, "tackle": 18, "block": 12, "interception": 12, "clearance": 10,
    "goal_kick": 5, "throw_in": 5, "possession": 3, "pass": 2,
}  # fmt: skip


def worth(facts: Mapping[str, str]) -> int:
    tested_the_keeper = facts.get("outcome") in ("saved", "woodwork", "on_target")
    kind = "shot" if tested_the_keeper and facts.get("type") == "free_kick" else facts.get("type", "")
    return _BY_TYPE.get(kind, _OWN_TYPE) + (5 if tested_the_keeper and kind == "shot" else 0)

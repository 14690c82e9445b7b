"""What the spotter tells apart."""

KINDS: dict[str, tuple[str, ...]] = {
    "goal": ("Goal",),
    "corner": ("Corner",),
    "foul": ("Foul",),
    "yellow_card": ("Yellow card",),
    "substitution": ("Substitution",),
    "offside": ("Offside",),
    "penalty": ("Penalty",),
    "shot": ("Shots on target", "Shots off target"),
    "free_kick": ("Direct free-kick", "Indirect free-kick"),
    "throw_in": ("Throw-in",),
    "goal_kick": ("Clearance",),
    "kickoff": ("Kick-off",),
    "red_card": ("Red card", "Yellow->red card"),
}
"""The event types that it suggests, and SoccerNet-v2's labels for each."""

CLASSES: dict[str, tuple[str, ...]] = KINDS | {
    "on_target": ("Shots on target",),
    "off_target": ("Shots off target",),
    "direct_free_kick": ("Direct free-kick",),
    "indirect_free_kick": ("Indirect free-kick",),
    "straight_red": ("Red card",),
    "second_yellow": ("Yellow->red card",),
    "out_of_play": ("Ball out of play",),
}
"""All that the speech branch scores: the types, and the rest of SoccerNet's seventeen classes."""

COLUMNS = {name: column for column, name in enumerate(CLASSES)}

BENCHMARK = (
    "goal", "corner", "foul", "yellow_card", "substitution", "offside", "penalty", "on_target", "off_target",
    "direct_free_kick", "throw_in",
)  # fmt: skip
"""The classes whose mean AP is the headline figure."""

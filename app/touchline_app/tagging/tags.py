"""The tag panel's buttons. Each sets one fact; those that set the type make a new event."""

from dataclasses import asdict, dataclass

from touchline.library import Library
from touchline.match.clock import SECOND


@dataclass(frozen=True)
class Tag:
    label: str
    key: str
    fact: str
    value: str
    lead_ms: int = 0
    """How long before the key press the event is placed while the video plays."""

    @property
    def makes_event(self) -> bool:
        return self.fact == "type"


def _event(label: str, key: str, kind: str, lead_s: int) -> Tag:
    return Tag(label, key, "type", kind, lead_s * SECOND)


DEFAULT_TAGS = (
    _event("Goal", "O", "goal", 2),
    _event("Shot", "S", "shot", 1),
    _event("Save", "V", "save", 1),
    _event("Corner", "C", "corner", 1),
    _event("Cross", "X", "cross", 1),
    _event("Free kick", "R", "free_kick", 1),
    _event("Penalty", "P", "penalty", 1),
    _event("Foul", "F", "foul", 2),
    _event("Offside", "I", "offside", 2),
    _event("Yellow", "Y", "yellow_card", 1),
    _event("Red", "D", "red_card", 1),
    _event("Sub", "U", "substitution", 0),
    _event("Own goal", "W", "own_goal", 2),
    _event("Kick-off", "N", "kickoff", 0),
    _event("Period end", "E", "period_end", 0),
    _event("Mark", "M", "", 1),
    Tag("Home", "H", "team", "home"),
    Tag("Away", "A", "team", "away"),
    Tag("Saved", "Shift+S", "outcome", "saved"),
    Tag("Blocked", "Shift+B", "outcome", "blocked"),
    Tag("Off target", "Shift+O", "outcome", "off_target"),
    Tag("Woodwork", "Shift+W", "outcome", "woodwork"),
    Tag("Header", "Shift+H", "body_part", "head"),
    Tag("Left foot", "Shift+L", "body_part", "left_foot"),
    Tag("Right foot", "Shift+R", "body_part", "right_foot"),
    Tag("In the box", "Shift+X", "zone", "box"),
    Tag("Spot kick", "Shift+P", "set_piece", "penalty"),
)

_SECOND_ROLES = {"goal": "assist", "shot": "assist", "pass": "receiver", "cross": "receiver"}


def number_role(kind: str | None, second: bool) -> str:
    """Whose shirt number the digits are."""
    if kind == "substitution":
        return "player_on" if second else "player_off"
    return _SECOND_ROLES.get(kind or "", "opponent") if second else "player"


def load_tags(library: Library) -> tuple[Tag, ...]:
    stored = library.setting("tags")
    return DEFAULT_TAGS if stored is None else tuple(Tag(**tag) for tag in stored)


def save_tags(library: Library, tags: tuple[Tag, ...]) -> None:
    library.save_setting("tags", [asdict(tag) for tag in tags])

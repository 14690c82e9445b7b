"""The everyday words for event types, fact names and their values."""

import re

from touchline.match.event_types import DETAILS, EVENT_TYPES, FACT_NAMES
from touchline.match.names import squash

SCORED = "scored"
"""An outcome that importing turns into a goal."""


def index(synonyms: dict[str, str]) -> dict[str, str]:
    """From {meaning: "word, other word"} to {squashed word: meaning}."""
    return {squash(word): key for key, words in synonyms.items() for word in words.split(",") if word}


def facts_of(meaning: str) -> dict[str, str]:
    """`"shot outcome=saved"` as facts."""
    pairs = (part.rpartition("=") for part in meaning.split())
    return {name or "type": value for name, _, value in pairs}


_TYPES = index({kind: kind for kind in EVENT_TYPES}) | index({
    "kickoff": "ko, start of the 1st half, start of the 2nd half, start of match, match start",
    "goal": "goal scored, gol, tor",
    "goal set_piece=penalty": "penalty goal, goal penalty, goal pen",
    "goal set_piece=free_kick": "free kick goal",
    "goal body_part=head": "headed goal, header goal, goal header",
    "goal outcome=disallowed": "disallowed goal, goal disallowed, no goal, offside goal",
    "own_goal": "og",
    "shot": "attempt, shot at goal, attempt on goal",
    "shot outcome=scored": "shot goal, shot scored",
    "shot outcome=on_target": "shot on target, shots on target, shot on goal, shot on",
    "shot outcome=off_target": "shot off target, shots off target, shot off, missed shot, shot missed",
    "shot outcome=saved": "shot saved, saved shot",
    "shot outcome=blocked": "shot blocked, blocked shot, shot block",
    "shot outcome=woodwork": "woodwork, hit woodwork",
    "shot placement=wide": "shot wide",
    "corner": "corner kick, ck",
    "free_kick": "fk, direct free kick, indirect free kick",
    "penalty": "pen, pk, penalty kick, penalty missed, missed penalty",
    "penalty outcome=scored": "penalty scored, scored penalty",
    "penalty outcome=saved": "penalty saved, saved penalty",
    "foul": "foul committed",
    "foul reason=handball": "handball",
    "yellow_card": "yellow, yc, y card, booking, booked, caution",
    "second_yellow": "second yellow card, 2nd yellow, 2nd yellow card, yellow red, yellow red card, yr card",
    "red_card": "red, rc, r card, sent off, sending off, straight red",
    "substitution": "sub, substitute",
    "throw_in": "throw",
    "pass height=lofted": "high pass",
    "pass delivery=through": "through ball",
    "save": "gk save, keeper save, goalkeeper save",
    "injury": "injuries, injured",
    "period_end": "half time, full time, ht, ft, end of half, end of the period, end of the match, "
                  "end of match, final whistle",
    "dribble": "take on",
    "tackle": "player successful tackle",
    "block": "ball player block",
    "added_time": "stoppage time, injury time",
})  # fmt: skip

_NAMES = index({name: name for name in FACT_NAMES}) | index({
    "type": "event, event type, event name, action, code, category, kind, tag",
    "team": "team name, side, club, squad",
    "player": "player name, players, scorer, who, taker, full name",
    "assist": "assisted by, assist by, assist player, assister",
    "receiver": "recipient, pass recipient",
    "keeper": "goalkeeper, gk",
    "opponent": "fouled, fouled player",
    "player_on": "on, in, player in, sub on, sub in, replacement",
    "player_off": "off, out, player out, sub off, sub out, replaced",
    "outcome": "result, shot outcome, shot result",
    "body_part": "foot, body",
    "zone": "location, area, shot location",
    "placement": "goal zone, target",
    "distance": "distance m, metres, meters",
    "added": "added minutes",
    "note": "notes",
})  # fmt: skip

_SYNONYMS = {
    "outcome": {
        SCORED: "scored, goal, converted, score", "saved": "save", "blocked": "block",
        "off_target": "miss, missed, off", "on_target": "on, on goal", "woodwork": "hit woodwork",
        "complete": "completed, successful, success, accurate, won",
        "astray": "incomplete, inaccurate, misplaced", "disallowed": "ruled out, no goal",
        "claimed": "caught",
    },
    "body_part": {"head": "header, headed", "left_foot": "left, left footed, lf, l",
                  "right_foot": "right, right footed, rf, r"},
    "zone": {
        "close_range": "6 yard box, six yard box, 6 yd box, goal area, close",
        "box": "penalty area, penalty box, in the box, inside the box, inside box, 18 yard box",
        "edge_of_box": "edge of the box, edge of the area, edge of area, edge",
        "outside_box": "outside the box, outside the area, out of box", "long_range": "distance, long",
        "left_wing": "left flank", "right_wing": "right flank", "wing": "flank",
    },
    "placement": {
        "top_left": "top left corner, upper left, high left",
        "top_right": "top right corner, upper right, high right",
        "bottom_left": "bottom left corner, lower left, low left",
        "bottom_right": "bottom right corner, lower right, low right",
        "centre": "center, middle, central", "over": "over the bar, too high",
        "bar": "crossbar, hit the bar, hit bar", "post": "hit the post, hit post",
    },
    "height": {"low": "ground", "lofted": "high"},
    "technique": {"volley": "half volley", "chip": "lob", "deflected": "deflection"},
    "build_up": {"counter_attack": "counter, fast break", "solo_run": "solo", "error": "mistake"},
    "set_piece": {"penalty": "pen, pk, penalty kick", "free_kick": "fk, direct free kick"},
    "reason": {"simulation": "dive, diving", "trip": "tripping", "dissent": "arguing",
               "unsporting": "unsporting behaviour, unsportsmanlike conduct", "holding": "shirt pull",
               "time_wasting": "delay of game"},
}  # fmt: skip
_VALUES = {
    name: index({value: value for value in values}) | index(_SYNONYMS.get(name, {}))
    for name, values in DETAILS.items()
}
_NEIGHBOURS = {"outcome": "placement", "placement": "outcome", "set_piece": "build_up"}
_BLANKS = frozenset(
    {"", "-", "–", "—", "?", "n/a", "none", "null", "nan", "#n/a", "not applicable", "unknown"}
)
_PLACE = r"-?\d{1,3}(\.\d+)?,-?\d{1,3}(\.\d+)?"
_HALF = re.compile(
    r"(?<![^\W_])(?:(?:half|period|h|p)[ _.-]?([12])|([12])[ _.-]?(?:half|hz|ht|h|pa)"
    r"|(1st|2nd|first|second)[ _.-]?(?:half)?)(?![^\W_])",
    re.IGNORECASE,
)


def is_blank(text: str) -> bool:
    return text.lower() in _BLANKS


def known_type(text: str) -> dict[str, str]:
    """The facts that a word for an event gives; none if it is not one of ours."""
    word = squash(text)
    return facts_of(_TYPES.get(word) or _TYPES.get(word.removesuffix("s")) or _plural(word))


def _plural(word: str) -> str:
    return _TYPES.get(word.removesuffix("es"), "") if word.endswith("sses") else ""


def fact_name(heading: str) -> str | None:
    return _NAMES.get(squash(heading))


def known_detail(name: str, text: str) -> tuple[str, str] | None:
    """The fact for a typed detail. People put `wide` under outcome and `saved` under placement."""
    for candidate in filter(None, (name, _NEIGHBOURS.get(name))):
        if value := _VALUES[candidate].get(squash(text)):
            return candidate, value
    return None


def data_value(name: str, text: str) -> str:
    """One of the facts that are kept and never spoken, in its stored form. Empty if the text is none."""
    if name == "xg":
        found = re.fullmatch(r"0?[.,]\d+|[01](?:[.,]0*)?|\d(?:\.\d+)?e-\d+", text)
        return f"{float(text.replace(',', '.')):.4f}".rstrip("0").rstrip(".") if found else ""
    shape = {"clip": r"-?\d{1,9},-?\d{1,9}", "location": _PLACE, "end_location": _PLACE}.get(name, ".*")
    return text if re.fullmatch(shape, text) else ""


def half_in(name: str) -> tuple[int | None, str]:
    """The half that a file or sheet name speaks of, and the rest of the name."""
    found = _HALF.search(name)
    if not found:
        return None, name
    half = 1 if (found[1] or found[2] or found[3]).lower() in ("1", "1st", "first") else 2
    return half, name[: found.start()] + name[found.end() :]

"""Words beside an event that make it another: own goal, missed, disallowed, shoot-out, a card's colour."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from touchline.formats.feed_moments import join_substitutions
from touchline.formats.log import AGAINST, Log, Row
from touchline.formats.log_words import CARD, SCORED, heading_roles, known_detail, known_type, meanings
from touchline.match.clock import SHOOT_OUT, Clock
from touchline.match.event_types import CARDS, GOALS
from touchline.match.names import name_words, squash
from touchline.notices import Notice

DETAIL = "detail"
"""The label group of a column that says more about the event's type."""
_PIECES = re.compile(r"[,;:()\[\]/|.!]| [-–] ")
_ATTEMPTS = ("goal", "shot", "penalty", "free_kick")
_NOT_GOALS = ("saved", "blocked", "off_target", "missed")
_LONGEST_FLAG = 4


@lru_cache(maxsize=4096)
def _flags(text: str, weak: bool) -> tuple[str, ...]:
    """Those that a piece of the text is or starts with, as `Disallowed for offside` does. Not questions."""
    found = []
    for piece in () if "?" in text or len(text) > 300 else _PIECES.split(text):
        words = name_words(piece)
        starts = ("".join(words[:count]) for count in range(min(len(words), _LONGEST_FLAG), 0, -1))
        strong = (
            meanings("flags").get(start) for start in starts if len(start) > 6 or start == squash(piece)
        )
        found.append(next(filter(None, strong), None) or (weak and meanings("weak_flags").get(squash(piece))))
    return tuple(flag for meaning in found if meaning for flag in meaning.split())


def is_shoot_out(text: str) -> bool:
    return "shoot_out" in _flags(text, False)


@lru_cache(maxsize=1024)
def flag_headed(heading: str) -> tuple[str, ...]:
    """What a yes means in a column such as `is_own_goal` or `Penalty?`."""
    word = squash(heading)
    spellings = (s for s in (word, word.removeprefix("is"), word.removeprefix("was")) if len(s) > 1)
    meaning = (meanings("flags").get(s) or meanings("weak_flags").get(s) for s in spellings)
    return tuple(next(filter(None, meaning), "").split())


def compound_type(code: str) -> tuple[dict[str, str], str]:
    """`Goal (own goal)` as the facts of its type, and the rest, if all of that is understood."""
    pieces = [piece for piece in _PIECES.split(code) if piece.strip()]
    if len(pieces) > 1 and all(_flags(piece, True) or _detail(piece) for piece in pieces[1:]):
        return known_type(pieces[0]), ", ".join(piece.strip() for piece in pieces[1:])
    return {}, ""


def _detail(text: str) -> tuple[str, str] | None:
    names = ("body_part", "set_piece", "outcome", "reason")
    ambiguous = squash(text) in ("left", "right", "l", "r", "on", "off")
    return None if ambiguous else next(filter(None, (known_detail(name, text) for name in names)), None)


def _flags_of(row: Row) -> Iterator[str]:
    outcome = row.values.get("outcome", "")
    if flags := _flags(outcome, True):
        if not known_detail("outcome", outcome):
            del row.values["outcome"]
        yield from flags
    for group, text in row.labels:
        roles = heading_roles(group)
        answer = meanings("answers").get(squash(text))
        if group[:1] == "@" or (roles and roles[0] in ("team", "player", "assist")):
            continue
        if flag_headed(group) and answer:
            yield from (
                flag_headed(group) if answer == "yes" else ("missed",) * (flag_headed(group) == (SCORED,))
            )
            continue
        about_it = bool({DETAIL, CARD, "outcome"} & set(roles))
        colour_will_do = CARD in roles or row.type == CARD
        flags = _flags(text, about_it or row.type == CARD)
        yield from (f for f in flags if f not in CARDS or colour_will_do or f in _flags(text, False))
        for piece in _PIECES.split(text) if DETAIL in roles else ():
            if not _flags(piece, True) and (detail := _detail(piece)):
                row.values.setdefault(*detail)


def apply_flags(log: Log) -> None:
    """After every row has its type."""
    rows, kicks, changed = [], [], []
    for row in log.rows:
        rows.append(row)
        if row.saved:
            continue
        before = row.type in GOALS and row.type
        flags = set(_flags_of(row))
        _change(row, flags)
        card = next((kind for kind in ("second_yellow", "red_card", "yellow_card") if kind in flags), None)
        if card and row.type in (CARD, *CARDS):
            row.values["type"] = row.type if row.type == "second_yellow" else card
        elif card and (row.type == "foul" or CARD in dict(row.labels) or _ticked(row)):
            shared = {
                name: value for name, value in row.values.items() if name in ("team", "player", "reason")
            }
            rows.append(Row(row.place, row.at, "", shared | {"type": card}, key=f"{row.key}-card"))
        if "shoot_out" in flags and row.type in _ATTEMPTS:
            kicks.append(row)
        if before and (row.type != before or "disallowed" in flags):
            changed.append(row.place)
    log.rows = join_substitutions(rows) if _direct_substitutions(rows) else rows
    move_to_shoot_out(log, kicks)
    if changed:
        more = " and more" if len(changed) > 8 else ""
        log.notices.append(
            Notice(f"not plain goals, by the words beside them: {', '.join(changed[:8])}{more}")
        )


def _ticked(row: Row) -> bool:
    return any(set(flag_headed(group)) & CARDS for group, _ in row.labels)


def _change(row: Row, flags: set[str]) -> None:
    values = row.values
    outcome = (known_detail("outcome", values.get("outcome", "")) or ("", ""))[1]
    if "against" in flags and row.type in (*_ATTEMPTS, "corner"):
        values[AGAINST] = "yes"
    if AGAINST in values and "player" in values and row.type != "own_goal":
        row.labels.append(("player", values.pop("player")))  # The scorer, or the keeper who was beaten?
    if row.type == "foul" and "penalty" in flags:
        values["restart"] = "penalty"
    if row.type not in (*_ATTEMPTS, "own_goal"):
        return
    if "penalty" in flags or "shoot_out" in flags:
        values |= (
            {"type": "penalty"}
            if row.type == "shot"
            else {"set_piece": "penalty"}
            if row.type == "goal"
            else {}
        )
    if "own_goal" in flags:
        values["type"] = "own_goal"
    elif row.type == "goal" and (flags & {"missed", "saved"} or outcome in _NOT_GOALS):
        values["type"] = "penalty" if values.get("set_piece") == "penalty" else "shot"
    elif SCORED in flags and row.type != "goal":
        values["outcome"] = SCORED
    if row.type == "penalty" and flags & {"missed", "saved"} and outcome in ("", "missed"):
        values["outcome"] = "saved" if "saved" in flags else "missed"
    if "disallowed" in flags and (row.type in GOALS or values.get("outcome") == SCORED or outcome == SCORED):
        values |= {"type": row.type if row.type in GOALS else "goal", "outcome": "disallowed"}


def _direct_substitutions(rows: list[Row]) -> bool:
    """Whether any row's own word says that its player came on or went off."""
    directed = [row for row in rows if "@player" in row.values]
    for row in directed:
        if (role := row.values.pop("@player")) not in row.values and "player" in row.values:
            row.values[role] = row.values.pop("player")
    return bool(directed)


def move_to_shoot_out(log: Log, kicks: list[Row]) -> None:
    kicks = [row for row in kicks if row.period != SHOOT_OUT]
    start = min((row.ms for row in kicks), default=0)
    for row in kicks:
        if isinstance(row.at, Clock):
            row.at = replace(row.at, period=SHOOT_OUT, ms=row.ms - start)
        else:
            log.kickoffs[SHOOT_OUT] = start

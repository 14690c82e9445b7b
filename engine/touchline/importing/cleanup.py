"""Typed values into the facts' own vocabulary, and one row for each goal."""

import re
from collections import Counter

from touchline.formats.log import CODE, Log, Row
from touchline.formats.log_words import SCORED, data_value, known_detail
from touchline.importing.teams import opposed, side_named
from touchline.importing.time_pairs import Sighting, pair_nearest
from touchline.match.clock import HOUR, SECOND, SHOOT_OUT
from touchline.match.event_types import DATA, DETAILS, GOALS, NUMBERS, OFFENCES, PLACEMENT_OUTCOMES, ROLES
from touchline.match.names import same_person
from touchline.match.scores import parse_score
from touchline.notices import Notice

_ATTEMPTS = ("shot", "penalty", "free_kick")
_NUMBER = re.compile(r"\+?(\d{1,3}(?:[.,]\d{1,9})?) ?(m|min|mins|'|yd|yds|yards)?", re.IGNORECASE)
_SHIRT = re.compile(r"#?\d{1,2}[. ] *(?=[^\W\d])")
_SAME_GOAL_MS = 45 * SECOND
_SAME_SET_PIECE_MS = 110 * SECOND
"""A penalty may be logged when it is given, long before it is taken."""


def tidy(log: Log) -> None:
    strange: Counter[str] = Counter()
    for row in log.rows:
        if row.saved and not row.type and not row.narrated:
            # A clip that was joined to its goal before it was exported.
            row.values = {"clip": row.values.get("clip", "")}
        for name, text in _tidy_values(row):
            strange[f"{name} {text!r}"] += 1
            if all(text != kept for _, kept in row.labels):
                row.labels.append((name, text))
    if strange:
        log.notices.append(Notice(f"kept as labels, and not spoken: {listing(strange)}"))
    _fold_goals(log)
    for row in log.rows:
        if row.clip and 0 < row.clip[1] - row.clip[0] < HOUR and row.clip[0] <= row.ms <= row.clip[1]:
            row.values["clip"] = f"{row.clip[0] - row.ms},{row.clip[1] - row.ms}"


def listing(counts: Counter[str], most: int = 12) -> str:
    shown = ", ".join(f"{name} ({count})" for name, count in counts.most_common(most))
    return shown + (f" and {len(counts) - most} more" if len(counts) > most else "")


def _fact(name: str, text: str) -> tuple[str, str] | None:
    if name in DETAILS:
        return known_detail(name, text)
    if name in NUMBERS:
        found = _NUMBER.fullmatch(text)
        scale = 0.9144 if found and (found[2] or "").lower().startswith("y") else 1
        return (name, str(round(float(found[1].replace(",", ".")) * scale))) if found else None
    if name in DATA:
        return (name, value) if (value := data_value(name, text)) else None
    if name == "score":
        score = parse_score(text)
        return (name, f"{score[0]}-{score[1]}") if score else None
    if name in ROLES and (shirt := _SHIRT.match(text)):
        return name, text[shirt.end() :]
    return name, text


def _tidy_values(row: Row) -> list[tuple[str, str]]:
    """Returns the values that cannot be facts."""
    values: dict[str, str] = {}
    strange = []
    for name, text in row.values.items():
        fact = _fact(name, text) if text else (name, "")
        if fact and fact[0] == name and name in values:
            strange.append((name, values[name]))
        if fact and (fact[0] == name or fact[0] not in values):
            values[fact[0]] = fact[1]
        else:
            strange.append((name, text))
    kind = values.get("type", "")
    if values.get("outcome") == SCORED and kind in _ATTEMPTS:
        values |= {"type": "goal"} | ({} if kind == "shot" else {"set_piece": kind})
        row.implied = True
    if "fouled" in values and kind in OFFENCES and "opponent" not in values:
        values["opponent"] = values.pop("fouled")
    if values.get("outcome") == "missed" and kind != "penalty":
        values["outcome"] = "off_target"  # Only of a penalty do people say it when the keeper saved it.
    kind, outcome = values.get("type", ""), values.get("outcome")
    implied = PLACEMENT_OUTCOMES.get(values.get("placement", ""))
    if kind in GOALS:
        if outcome and outcome != "disallowed":
            del values["outcome"]
            strange += [] if outcome in (SCORED, "on_target", "complete") else [("outcome", outcome)]
        if implied:
            strange.append(("placement", values.pop("placement")))
    elif outcome == SCORED:
        strange.append(("outcome", row.values.get("outcome", values["outcome"])))
        del values["outcome"]
    elif implied and kind in _ATTEMPTS:
        if outcome in (None, "missed", implied) or (outcome, implied) == ("off_target", "woodwork"):
            values["outcome"] = implied
        else:
            strange.append(("placement", values.pop("placement")))
    row.values = {name: value for name, value in values.items() if value}
    return strange


def _fold_goals(log: Log) -> None:
    """A shot that scored, or a label or comment that says so, is the same goal as a goal row beside it."""
    goals = [row for row in log.rows if row.type in GOALS]
    stated = [row for row in goals if not row.implied]
    implied = [row for row in goals if row.implied]
    pairs = pair_nearest(list(map(_sighting, implied)), list(map(_sighting, stated)), _same_goal)
    repeats = [(implied[first], stated[second]) for first, second in pairs.items()]
    # What is left may still repeat its neighbour: two tagged phases of one attack.
    folded = {id(row) for row, _ in repeats}
    left = sorted((row for row in goals if id(row) not in folded), key=lambda row: (row.period, row.ms))
    kept = None
    for row in left:
        if kept and _repeats(row, kept):
            repeat, kept = (kept, row) if kept.implied and not row.implied else (row, kept)
            repeats.append((repeat, kept))
        else:
            kept = row
    for repeat, goal in repeats:
        if goal.type == repeat.type:
            goal.values = repeat.values | goal.values
            if side_named(goal.values.get("team", ""), None, None):  # A name says more than "home".
                goal.values["team"] = repeat.values.get("team", goal.values["team"])
        if any(group == CODE for group, _ in repeat.labels):  # A clip of its own, which exports give back.
            repeat.values, repeat.narrated = {}, False
        else:
            goal.labels += [label for label in repeat.labels if label not in goal.labels[:50]]
            goal.text = goal.text or repeat.text
    gone = {id(repeat) for repeat, _ in repeats if repeat.values}
    log.rows = [row for row in log.rows if id(row) not in gone]
    if repeats:
        told = ", ".join(f"{repeat.place} with {goal.place}" for repeat, goal in repeats[:8])
        log.notices.append(
            Notice(f"joined as one goal each: {told}{' and more' if len(repeats) > 8 else ''}")
        )


def _sighting(row: Row) -> Sighting[Row]:
    return Sighting(str(row.period), row.ms, _SAME_SET_PIECE_MS, row)


def _same_goal(first: Row, second: Row, gap_ms: int) -> bool:
    if len({row.values["score"] for row in (first, second) if "score" in row.values}) > 1:
        return False
    near = gap_ms <= (_SAME_SET_PIECE_MS if "set_piece" in first.values else _SAME_GOAL_MS)
    one_team = not opposed(first.values.get("team"), second.values.get("team"))
    if first.type != second.type:  # The shot that a defender turned in.
        return gap_ms <= _SAME_GOAL_MS and not (
            one_team and "team" in first.values and "team" in second.values
        )
    return near and one_team and same_person(first.values.get("player"), second.values.get("player"))


def _repeats(row: Row, earlier: Row) -> bool:
    if row.period != earlier.period or row.period == SHOOT_OUT or row.saved:
        return False
    loosely_timed = any(r.implied and (r.text or any(g == CODE for g, _ in r.labels)) for r in (row, earlier))
    return loosely_timed and row.ms - earlier.ms <= _SAME_GOAL_MS and _same_goal(row, earlier, 0)

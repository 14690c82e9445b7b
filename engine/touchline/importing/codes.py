"""A club's own codes: the saved mappings, and the ones that are obvious."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import ClassVar

from touchline.formats.log import Log, Row, located
from touchline.formats.log_words import fact_name, known_detail, known_type
from touchline.formats.row_flags import DETAIL, apply_flags, compound_type
from touchline.importing.teams import side_named
from touchline.library import Library
from touchline.match.clock import Clock
from touchline.match.event_types import CARDS, ROLES
from touchline.match.names import squash

_SETTING = "codes"
_TAGGING_TOOLS = ("Sportscode XML", "Sportscode CSV", "Dartfish CSV", "LongoMatch", "BORIS")
_SHIRT_AND_NAME = re.compile(r"#?\d{1,2}[. ] *[^\W\d].*")
_NOT_TEAMS = re.compile(
    r"(att|def|off|opp|our|own|for|against|won|lost|conced|left|right|long|short|good|bad|big|first|second)"
    r"(ack|acking|ensive|ence|ending|osition|ed)?"
)
_LONGEST_CODE = 8


@dataclass(frozen=True)
class CodeRule:
    """What a code or label means. An empty field changes nothing."""

    IGNORE: ClassVar[str] = "ignore"
    """As a type: keep the row, but give it no line."""

    type: str = ""
    team: str = ""
    player: str = ""
    lead_ms: int = 0
    """How long after the row's time the event happens; a tagging button starts its clip early."""
    column: str = ""
    """As a table's heading: what its column holds."""


def load_codes(library: Library) -> dict[str, CodeRule]:
    return {code: CodeRule(**fields) for code, fields in library.setting(_SETTING, {}).items()}


def save_codes(library: Library, rules: Mapping[str, CodeRule | None]) -> None:
    """Add to the saved mappings; None forgets one."""
    with library.writing():
        changed = {_spelling(code) for code in rules}
        kept = {code: rule for code, rule in load_codes(library).items() if _spelling(code) not in changed}
        library.save_setting(
            _SETTING, {code: asdict(rule) for code, rule in (kept | dict(rules)).items() if rule}
        )


def mapped_columns(codes: Mapping[str, CodeRule]) -> dict[str, str]:
    return {squash(heading): rule.column for heading, rule in codes.items() if rule.column}


def _spelling(code: str) -> str:
    return " ".join(code.casefold().split())


def decode_rows(log: Log, codes: Mapping[str, CodeRule], teams: Sequence[str]) -> list[Row]:
    """Give each row its type, and return the rows whose code became a type of the user's own."""
    rules = {_spelling(code): rule for code, rule in codes.items()}
    named = dict.fromkeys(row.values["team"] for row in log.rows if "team" in row.values)
    known = [*filter(None, (log.home, log.away)), *teams, *list(named)[:4]]
    distinct = {row.code for row in log.rows if "type" not in row.values and not known_type(row.code)}
    known += _teams_in_codes(distinct) if len(known) < 2 else []
    splits = _split_codes(distinct, known)
    unmapped = []
    for row in log.rows:
        team, code = splits.get(row.code, ("", row.code))
        if team:
            row.values.setdefault("team", team)
        if "type" not in row.values:
            row.values = known_type(code) | row.values
        if "type" not in row.values and (compound := compound_type(code))[0]:
            row.values = compound[0] | row.values
            row.labels.append((DETAIL, compound[1]))
        if log.format in _TAGGING_TOOLS:
            if "type" not in row.values and code:
                _type_from_labels(row, code)
            _read_loose_labels(row, known)
        with located(row.place):
            mapped = bool(rules) and _apply_rules(row, code, rules)
        if "type" not in row.values and code:
            row.values["type"] = code
            unmapped += [] if mapped else [row]
    apply_flags(log)
    return unmapped


def _cuts(code: str) -> Iterator[tuple[str, str]]:
    """Each way to part a code into (perhaps a team, the rest)."""
    words = [word for word in re.split(r"[\s_:()]+", code) if word.strip("-–")]
    for count in range(1, len(words) if len(words) <= _LONGEST_CODE else 0):
        yield " ".join(words[:count]), " ".join(words[count:])
        yield " ".join(words[-count:]), " ".join(words[:-count])


def _teams_in_codes(codes: set[str]) -> list[str]:
    """Two words that each stand beside several event types, as in `Reds Goal` and `Blues Corner`."""
    beside = defaultdict(set)
    for code in codes:
        for team, rest in _cuts(code):
            if (
                (facts := known_type(rest))
                and not _NOT_TEAMS.fullmatch(squash(team))
                and not known_type(team)
            ):
                beside[team].add(facts["type"])
    teams = sorted(team for team, kinds in beside.items() if len(kinds) > 1)
    return teams if len(teams) == 2 else []


def _split_codes(codes: set[str], teams: Sequence[str]) -> dict[str, tuple[str, str]]:
    exact = {squash(team) for team in (*teams, "home", "away")}
    splits = {}
    for code in codes:
        cuts = list(_cuts(code))
        found = [cut for cut in cuts if squash(cut[0]) in exact] or [
            (team, rest)
            for team, rest in cuts
            if known_type(rest) and len(team) > 2 and not _NOT_TEAMS.fullmatch(squash(team))
            and any(side_named(team, name, None) for name in teams)
        ]  # fmt: skip
        if found:
            splits[code] = found[0]
        elif squash(code) in exact:
            splits[code] = code, code
    return splits


def _type_from_labels(row: Row, code: str) -> None:
    """The code may be a player or a phase of play, with the event in a label."""
    found = []
    for group, text in (*row.labels, ("outcome", row.values.get("outcome", ""))):
        facts = {} if group.startswith("@") else known_type(text)
        about_action = not group or fact_name(group) == "type" or group == DETAIL
        colour = facts.get("type") in CARDS and len(text.split()) == 1  # Of a kit, perhaps.
        if (
            facts
            and not colour
            and facts["type"] != "period_end"
            and (about_action or ("outcome" in facts and len(text) > len("missed")))
        ):
            found.append(facts)
    if not found:
        return
    facts = max(found, key=lambda facts: facts["type"] == "goal" or facts.get("outcome") == "scored")
    if "outcome" in row.values and not known_detail("outcome", row.values["outcome"]):
        row.labels.append(("outcome", row.values.pop("outcome")))
    row.values, row.implied = facts | row.values, True
    if _SHIRT_AND_NAME.fullmatch(code):
        row.values.setdefault("player", code)


def _read_loose_labels(row: Row, teams: Sequence[str]) -> None:
    """Nacsport's labels have no group to say what they are."""
    for text in (text for group, text in row.labels if not group):
        if squash(text) in map(squash, (*teams, "home", "away")):
            row.values.setdefault("team", text)
        elif _SHIRT_AND_NAME.fullmatch(text) and not known_detail("zone", text):
            row.values.setdefault("player", text)
        elif len(text) > 3 and squash(text) not in ("left", "right", "long", "close"):
            details = (known_detail(name, text) for name in ("outcome", "body_part", "zone"))
            if detail := next(filter(None, details), None):
                row.values.setdefault(*detail)


def _apply_rules(row: Row, short_code: str, rules: Mapping[str, CodeRule]) -> bool:
    """Rules for labels first, so that the code's own rule has the last word."""
    for name in row.values.keys() & {"team", *ROLES}:
        rule = rules.get(_spelling(row.values[name]), CodeRule())
        row.values[name] = (rule.team if name == "team" else rule.player) or row.values[name]
    texts = [text for group, text in row.labels if not group.startswith("@")] + [
        row.values.get("outcome", "")
    ]
    codes = list(dict.fromkeys((short_code, row.code)))
    lead_ms, mapped = 0, False
    for text in (*texts, *codes):
        if not (rule := rules.get(_spelling(text), CodeRule())) or rule == CodeRule(column=rule.column):
            continue
        mapped |= bool(rule.type) or (text in codes and bool(rule.player))
        if rule.type == CodeRule.IGNORE:
            row.narrated = False
            row.values["type"] = short_code
        elif rule.type:
            row.values |= known_type(rule.type) or {"type": rule.type}
            row.narrated, row.implied = True, text not in codes
        for name, value in (("team", rule.team), ("player", rule.player)):
            if value and (text in codes or name not in row.values):
                row.values[name] = value
        lead_ms = rule.lead_ms or lead_ms
    if lead_ms and not row.saved:
        ms = max(0, row.ms + lead_ms)
        row.at = replace(row.at, ms=ms) if isinstance(row.at, Clock) else ms
    return mapped

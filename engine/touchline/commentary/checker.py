"""Tests a finished wording against its brief: it must say nothing more, and should say nothing less."""

import re
from collections import Counter
from collections.abc import Iterator

from touchline.commentary.truth_table import table_claims, table_faults
from touchline.languages.brief import Brief
from touchline.languages.en import own_wordings, patterns
from touchline.languages.en.live_text import claims, position, restart_in, sentences, stated_roles
from touchline.languages.en.masks import PERSON, TEAM
from touchline.languages.en.vocabulary import SLOT, supported, words_of
from touchline.languages.slots import slots_in
from touchline.match.event_types import GOALS, OFFICIALS, PLACEMENT_OUTCOMES, ROLES

_PEOPLE = {f"[{role.upper()}]": role for role in (*ROLES, *OFFICIALS)}
_TEAMS = ("[TEAM]", "[NEXT]", "[SCORERS]", "[RIVAL]")
_OPTIONAL = {"[REFEREE]", "[MANAGER]", "[NEXT]", "[SCORERS]", "[RIVAL]", "[SCORE]", "[SCORELINE]"}
_CONTEXT_OPTIONAL = _OPTIONAL | {"[TEAM]", "[WHEN]", "[GAP]"}
_UNSPOKEN = ("score", "relation", "was", "was_outcome")
_WORDS_A_FACT = 4
_UNNAMED = "does not name the event"


def faults(wording: str, brief: Brief) -> list[str]:
    """What the wording says that the brief does not support, or says badly. Empty means it may be used."""
    if brief.language != "en":
        return table_faults(wording, brief)
    words = words_of(wording)
    found = [f"word {word}" for word in words if word not in brief.words]
    found += [
        f"repeats {slot}"
        for slot, n in Counter(words).items()
        if n > 1 + (slot in _TEAMS) and SLOT.match(slot)
    ]
    if not re.fullmatch(r"[\w\[].*[.!]", wording) or wording.count("(") != wording.count(" ([TEAM])"):
        found.append("form")
    if len(set(triples := list(zip(words, words[1:], words[2:], strict=False)))) < len(triples):
        found.append("repetition")
    found += [
        f"phrase {phrase}"
        for phrase, licence in own_wordings.PHRASES.items()
        if phrase in wording and licence not in brief.licences
    ]
    return found + ([] if "relation" in brief.details else list(_false_claims(wording, brief)))


def unsupported_in_addition(wording: str, brief: Brief) -> list[str]:
    """Like `faults`, for a sentence that follows one which has already named the event."""
    return [fault for fault in faults(wording, brief) if fault != _UNNAMED]


def omissions(wording: str, brief: Brief) -> list[str]:
    """The facts of the brief that the wording leaves out."""
    in_context = "relation" in brief.details
    left = [
        slot
        for slot in brief.slots.keys() - (_CONTEXT_OPTIONAL if in_context else _OPTIONAL)
        if slot not in slots_in(wording)
    ]
    if "[TEAM]" in left and brief.kind == "goal" and "[SCORERS]" in wording:
        left.remove("[TEAM]")
    if "[SCORE]" in brief.slots and "[SCORE" not in wording.replace("[SCORERS]", ""):
        left.append("[SCORE]")
    if in_context:
        return sorted(left)
    if brief.language == "en":
        said = supported(f"{name}={value}" for name, value in stated(wording, brief))
    else:
        said = table_claims(wording, brief)
    details = (f"{name}={value}" for name, value in brief.details.items() if name not in _UNSPOKEN)
    return sorted(left) + [
        token for token in details if token not in said and not _implied(token, said, brief)
    ]


def blemishes(wording: str, brief: Brief) -> list[str]:
    """What an editor would change in a true wording. These rules hold whichever weights wrote it."""
    if brief.language != "en":
        return []
    if "relation" in brief.details:
        return ["clumsy"] if own_wordings.CLUMSY_CONTEXT.search(wording) else []
    slots = Counter(SLOT.findall(wording))
    rules = {
        "clumsy": own_wordings.CLUMSY.search(wording),
        "does not say that it was scored": brief.kind == "goal"
        and not own_wordings.SAYS_SCORED.search(wording),
        "gives the score twice": slots["[SCORE]"] + slots["[SCORELINE]"] > 1,
        "names a team twice": max(slots[slot] for slot in _TEAMS) > 1
        or (brief.kind == "goal" and slots["[TEAM]"] and slots["[SCORERS]"]),
        "pads": len(words_of(wording)) > _WORDS_A_FACT * len(brief.tokens) + 5,
    }
    return [name for name, broken in rules.items() if broken]


def stated(wording: str, brief: Brief) -> Iterator[tuple[str, str]]:
    """The details that a wording claims."""
    for name, value in claims(_body(wording, brief), brief.kind):
        yield name, value
        if name == "placement" and brief.kind not in GOALS and value in PLACEMENT_OUTCOMES:
            yield "outcome", PLACEMENT_OUTCOMES[value]
    yield from (("restart", restart) for _, restart in _split(wording, brief) if restart)
    yield from (
        ("phase", phase) for phase, words in own_wordings.PHASE_WORDS.items() if re.search(words, wording)
    )
    if lies := position(wording):
        yield "position", lies


def _implied(token: str, said: frozenset[str], brief: Brief) -> bool:
    if token == "outcome=on_target":
        return bool({"group=aimed", "placement=at_keeper"} & said)
    if token in (
        f"outcome={outcome}" for place, outcome in PLACEMENT_OUTCOMES.items() if f"placement={place}" in said
    ):
        return True
    if token == "build_up=pass":
        return "[ASSIST]" in brief.slots
    if token == "reason=foul":
        return brief.kind == "foul"
    return token in ("phase=shootout", "set_piece=penalty") and brief.details.get("phase") == "shootout"


def _split(wording: str, brief: Brief) -> list[tuple[str, str | None]]:
    """Each sentence with the restart that it awards. The award that opens a corner's line is the event."""
    parts = [(part, restart_in(_masked(part))) for part in sentences(wording)]
    again = brief.details.get("restart") == brief.kind
    return [
        (part, None if restart == brief.kind and not (again and index) else restart)
        for index, (part, restart) in enumerate(parts)
    ]


def _body(wording: str, brief: Brief) -> str:
    told = " ".join(part for part, restart in _split(wording, brief) if not restart)
    return _masked(told).replace(f" ({TEAM})", "")


def _masked(wording: str) -> str:
    def symbol(found: re.Match[str]) -> str:
        return PERSON if found[0] in _PEOPLE else TEAM if found[0] in _TEAMS else found[0]

    return SLOT.sub(symbol, wording)


def _false_claims(wording: str, brief: Brief) -> Iterator[str]:
    yield from (
        f"claim {name}={value}"
        for name, value in stated(wording, brief)
        if f"{name}={value}" not in brief.licences
    )

    body = _body(wording, brief)
    naming = (patterns.TYPES.get(brief.kind), own_wordings.ALSO_NAMES.get(brief.kind))
    if not any(pattern and pattern.search(body) for pattern in naming):
        yield _UNNAMED
    if (
        brief.kind not in GOALS
        and brief.details.get("outcome") != "disallowed"
        and patterns.TYPES["goal"].search(body)
    ):
        yield "claims a goal"
    if (
        brief.kind in GOALS
        and own_wordings.NEGATION.search(body)
        and brief.details.get("outcome") != "disallowed"
    ):
        yield "denies the goal"

    people = [_PEOPLE[slot] for slot in SLOT.findall(wording) if slot in _PEOPLE]
    for role, read in zip(people, stated_roles(_masked(wording), brief.kind), strict=True):
        # Every role but the main player's must be plain from the words around the name.
        if read not in (
            (None, "official") if role in OFFICIALS else (None, role) if role == "player" else (role,)
        ):
            yield f"role {role} reads as {read}"
    if re.search(r"\[(?:KEEPER|OPPONENT|REFEREE)\] \(|\[TEAM\]'s \[(?:KEEPER|OPPONENT)", wording):
        yield "gives an opponent the wrong team"
    for part, restart in _split(wording, brief):
        if ("[TEAM]" if restart else "[NEXT]") in part:
            yield "gives the restart to the wrong team"
        if brief.kind == "own_goal" and "own" in part and "[SCORERS]" in part:
            yield "gives the own goal to the wrong team"

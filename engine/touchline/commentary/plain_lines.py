"""The plain sentences that stand where no generated wording may."""

import random
from dataclasses import replace

from touchline.commentary.grammar import draft
from touchline.languages.brief import Brief
from touchline.languages.slots import Phrase, event_label

_NAMED = ("[PLAYER]", "[PLAYER_ON]")


def plain_line(brief: Brief) -> tuple[str, Brief]:
    """The event's name and who did it, which needs no grammar; and the part of the brief that it states."""
    if brief.kind == "anchor":
        return "", brief
    disallowed = brief.kind == "goal" and brief.details.get("outcome") == "disallowed"
    label = (
        Phrase("type_disallowed_goal") if disallowed else brief.slots.get("[TYPE]") or event_label(brief.kind)
    )
    who = ", ".join(slot for slot in (*_NAMED, "[TEAM]") if slot in brief.slots)
    wording = f"[TYPE]{': ' if who else ''}{who}.{' [SCORE].' if '[SCORE]' in brief.slots else ''}"
    details = {"outcome": "disallowed"} if disallowed else {}
    return wording, replace(brief, details=details, slots={**brief.slots, "[TYPE]": label})


def board_goal(brief: Brief) -> tuple[str, Brief]:
    """A change on the scoreboard may be an own goal, so the line tells of no shot and no scorer."""
    return draft(brief, random.Random(0), "board_goal") or "", replace(brief, details={})

"""The plain sentence that stands when no generated wording passes the checker."""

from touchline.languages.brief import Brief
from touchline.languages.en.phrases import type_label

_NAMED = (("[PLAYER]", ""), ("[PLAYER_ON]", " on"), ("[PLAYER_OFF]", " off"))


def plain_line(brief: Brief) -> tuple[str, Brief]:
    """The wording, and the part of the brief that it states."""
    return plain_wording(brief), brief.without(
        [name for name, value in brief.details.items() if value != "disallowed"]
    )


def board_goal(brief: Brief) -> tuple[str, Brief]:
    """A change on the scoreboard may be an own goal, so the line tells of no shot and no scorer."""
    score = next((f" it's {slot}." for slot in ("[SCORELINE]", "[SCORE]") if slot in brief.slots), "")
    return f"goal{' for [TEAM]' if '[TEAM]' in brief.slots else ''}!{score}", plain_line(brief)[1]


def plain_wording(brief: Brief) -> str:
    if brief.kind == "anchor":
        return ""
    label = type_label(brief.kind)
    if brief.details.get("outcome") == "disallowed" and brief.kind != "offside":
        label = f"disallowed {label}"
    who = ", ".join(slot + role for slot, role in _NAMED if slot in brief.slots)
    if "[TEAM]" in brief.slots:
        who = f"{who} ([TEAM])" if who else "[TEAM]"
    return label + (f": {who}." if who else ".") + (" it's [SCORE]." if "[SCORE]" in brief.slots else "")

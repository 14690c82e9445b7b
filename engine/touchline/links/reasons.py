"""The plain reason shown on a link."""

from touchline.languages.en.phrases import spoken_name, team_name, type_label, when
from touchline.match.event_types import ROLES
from touchline.match.match import Match
from touchline.match.state import Moment


def reason(now: Moment, earlier: Moment, match: Match, tie: str | None = None) -> str:
    """For example `Same team: corner, Northfield, four minutes earlier`."""
    who = spoken_name(earlier.player) if earlier.player else earlier.side and team_name(match, earlier.side)
    label = type_label(earlier.type)
    if earlier.type == "goal" and earlier.facts.get("outcome") == "disallowed":
        label = "disallowed goal"
    what = ", ".join(filter(None, (label, who, when(earlier, now, match.periods))))
    return f"{tie or _tie(now, earlier)}: {what}"


def _tie(now: Moment, earlier: Moment) -> str:
    same_team = now.side is not None and now.side == earlier.side
    people = [{moment.facts[role] for role in ROLES if role in moment.facts} for moment in (now, earlier)]
    if shared := {name for name in people[0] & people[1] if same_team or not name.isdecimal()}:
        if now.player == earlier.player and now.player in shared:
            return "Same player"
        return f"Also involves {spoken_name(min(shared))}"
    if now.type and now.type == earlier.type:
        return "Same team, same kind" if same_team else "Same kind"
    if same_team:
        return "Same team"
    return "The other team" if now.side and earlier.side else "Earlier in the match"

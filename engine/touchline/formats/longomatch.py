"""LongoMatch projects: JSON in which an object is written once with `$id`, and then by `$ref`."""

from typing import Any

from touchline.formats.dates import stated_date
from touchline.formats.log import Log, Row, SquadRow, expecting, text_of
from touchline.formats.log_words import fact_name
from touchline.match.clock import LONGEST_TIME, SHOOT_OUT

_TEMPLATES = {"home": "LocalTeamTemplate", "away": "VisitorTeamTemplate"}
_TEAM_NUMBERS = {1: "home", 2: "away"}


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and "Timeline" in document and "LocalTeamTemplate" in document


class _Project:
    def __init__(self, document: dict[str, Any]) -> None:
        self.objects: dict[str, dict[str, Any]] = {}
        self.sides: dict[int, str] = {}
        """The side of each team and player object."""
        pending: list[Any] = [document]
        while pending:
            node = pending.pop()
            if isinstance(node, dict):
                self.objects[str(node.get("$id"))] = node
                pending += node.values()
            elif isinstance(node, list):
                pending += node

    def follow(self, node: Any) -> dict[str, Any]:
        return self.objects[node["$ref"]] if node and "$ref" in node else node or {}

    def each(self, nodes: Any) -> list[dict[str, Any]]:
        return [self.follow(node) for node in nodes or ()]


def read(document: dict[str, Any]) -> Log:
    project, log = _Project(document), Log("LongoMatch")
    with expecting("teams"):
        for side, key in _TEMPLATES.items():
            team = project.follow(document[key])
            setattr(log, side, text_of(team.get("TeamName") or team.get("Name")) or None)
            project.sides[id(team)] = side
            for player in project.each(team.get("List")):
                project.sides[id(player)] = side
                number = None if player.get("Number") is None else int(player["Number"]) % 1000
                position = text_of(player.get("Position")) or None
                log.squad.append(SquadRow(key, side, _name(player), number, position))
        log.date = stated_date(text_of(project.follow(document.get("Description")).get("MatchDate")))
    with expecting("Periods"):
        for period, timer in enumerate(project.each(document.get("Periods"))[:SHOOT_OUT], 1):
            for node in project.each(timer.get("Nodes"))[:1]:
                log.kickoffs[period] = min(max(0, int(node["Start"])), LONGEST_TIME)
    with expecting("Timeline"):
        events = project.each(document["Timeline"])
    for number, event in enumerate(events, 1):
        with expecting(place := f"event {number}"):
            log.rows.append(_row(place, event, project))
    return log


def _name(player: dict[str, Any]) -> str:
    full = f"{text_of(player.get('Name'))} {text_of(player.get('LastName'))}".strip()
    return full or text_of(player.get("NickName") or player.get("Number"))


def _row(place: str, event: dict[str, Any], project: _Project) -> Row:
    kind = text_of(event.get("$type"))
    button = project.follow(event.get("Score") or event.get("PenaltyCard") or event.get("EventType"))
    time = event.get("EventTime")
    ms = max(0, int(event.get("Start") or 0) if time is None else int(time))
    row = Row(place, ms, text_of(button.get("Name") or event.get("Name")), narrated="LineupEvent" not in kind)
    if event.get("Start") is not None and event.get("Stop") is not None:
        row.clip = max(0, int(event["Start"])), int(event["Stop"])
    players = project.each(event.get("Players"))
    if "SubstitutionEvent" in kind:
        row.values["type"] = "substitution"
        for role, key in (("player_on", "In"), ("player_off", "Out")):
            if player := project.follow(event.get(key)):
                row.values[role] = _name(player)
                players.append(player)
    elif players:
        row.values["player"] = _name(players[0])
        row.labels += [("Player", _name(player)) for player in players[1:]]
    owners = (project.sides.get(id(owner)) for owner in (*project.each(event.get("Teams")), *players))
    if side := _TEAM_NUMBERS.get(event.get("Team", 0)) or next(filter(None, owners), None):
        row.values["team"] = side
    for tag in project.each(event.get("Tags")):
        group, text = text_of(tag.get("Group")), text_of(tag.get("Value"))
        if (name := fact_name(group)) and name != "type" and name not in row.values:
            row.values[name] = text
        else:
            row.labels.append((group, text))
    for key in ("FieldPosition", "HalfFieldPosition", "GoalPosition"):
        row.labels += [(key, text_of(point)) for point in project.follow(event.get(key)).get("Points") or ()]
    if notes := text_of(event.get("Notes")):
        row.labels.append(("Notes", notes))
    return row

"""Whether each goal, penalty and card links first to its cause, and each shot is told, by the raw feeds."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from touchline.commentary.narrator import Narrator
from touchline.formats.source import parse_xml
from touchline.importing.loading import Request, load
from touchline.library import Library
from touchline.runtime.weights import Weights

_Raw = dict[str, Any]
_LOOK_BACK = 12


class Truth(NamedTuple):
    kind: str
    """`shot`, `goal`, `penalty` or `card`."""
    feed_id: str
    cause: str | None = None


def measure(corpus: Path) -> dict[str, dict[str, Any]]:
    narrator, found = Narrator(Weights.load()), {}
    for path, truths in _feeds(corpus):
        with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
            report = library.report(load(library, Request(events=[path])).match.id)
        lines, tally, missed = narrator.narrate(report, {}, context=False), Counter[str](), []
        ids = {entry.event.id: entry.moment.facts.get("feed_id", "") for entry in report.entries}
        for kind, feed_id, cause in truths:
            # A card that a feed writes on its foul becomes an event with that foul's id, and a suffix.
            ours = [line for id_, line in lines.items() if f"{ids[id_]}-".startswith(f"{feed_id}-")]
            if kind == "shot":
                name, met = "shots told", bool(ours)
            elif cause:
                name = f"{kind}: cause first"
                met = any(line.links and ids[line.links[0].event] == cause for line in ours)
            else:
                continue
            tally.update({name: met, f"{name}, of": 1})
            missed += [] if met else [f"{kind} {feed_id}"]
        found[path.name] = dict(sorted(tally.items())) | ({"missed": ", ".join(missed)} if missed else {})
    return found


def _feeds(corpus: Path) -> Iterator[tuple[Path, list[Truth]]]:
    events = corpus / "events"
    for path in sorted(events.glob("statsbomb/events/*.json")):
        yield path, list(_statsbomb(json.loads(path.read_bytes())))
    for path in sorted(events.glob("opta/*f24*.xml")):
        rows = [
            {
                "id": e.get("id"), "eventId": e.get("event_id"), "typeId": int(e.attrib["type_id"]),
                "contestantId": e.get("team_id"), "playerId": e.get("player_id"),
                "outcome": int(e.get("outcome", 0)), "periodId": int(e.attrib["period_id"]),
                "marks": {int(q.attrib["qualifier_id"]): q.get("value") for q in e},
            }
            for e in parse_xml(path.read_text("utf-8"))[0]
        ]  # fmt: skip
        yield path, list(_opta(rows))
    for path in sorted(events.glob("opta/*_ma3.json")):
        rows = json.loads(path.read_bytes())["liveData"]["event"]
        marks = ({q["qualifierId"]: q.get("value") for q in row.get("qualifier", ())} for row in rows)
        yield path, list(_opta([row | {"marks": found} for row, found in zip(rows, marks, strict=True)]))
    for path in (*sorted(events.glob("wyscout/*.json")), *corpus.glob("sheets/wyscout-*.json")):
        yield path, list(_wyscout(json.loads(path.read_bytes())["events"]))
    for path in corpus.glob("sheets/whoscored-*.json"):
        rows = [
            e | {
                "id": int(e["id"]), "typeId": e["type"]["value"], "contestantId": e["teamId"],
                "outcome": e["outcomeType"]["value"], "periodId": e["period"]["value"],
                "marks": {q["type"]["value"]: q.get("value") for q in e["qualifiers"]},
            }
            for e in json.loads(path.read_bytes())["matchCentreData"]["events"]
        ]  # fmt: skip
        yield path, list(_opta(rows))
    for path in sorted(events.glob("metrica/*_events.json")):
        yield path, list(_metrica(json.loads(path.read_bytes())["data"]))


def _statsbomb(events: list[_Raw]) -> Iterator[Truth]:
    foul = last_shot = None
    for event in events:
        name, shot = event["type"]["name"], event.get("shot", {})
        if name == "Foul Committed":
            foul = event["id"]
            yield from [Truth("card", foul, foul)] if "card" in event.get("foul_committed", {}) else ()
        elif name == "Shot":
            yield Truth("shot", event["id"])
            way, scored = shot["type"]["name"], shot["outcome"]["name"] == "Goal"
            if way == "Penalty" and event["period"] < 5:
                yield Truth("penalty", event["id"], foul)
            elif scored and event["period"] < 5:
                cause = foul if way == "Free Kick" else shot.get("key_pass_id", last_shot)
                yield Truth("goal", event["id"], cause)
            last_shot = event["id"]
        elif name == "Pass":
            last_shot = None


def _opta(events: list[_Raw]) -> Iterator[Truth]:
    by_number = {(event["contestantId"], str(event["eventId"])): str(event["id"]) for event in events}
    fouls: list[_Raw] = []
    for index, event in enumerate(events):
        marks, own_id = event["marks"], str(event["id"])
        if event["typeId"] == 4 and not event["outcome"]:
            fouls.append(event)
        elif event["typeId"] in (13, 14, 15, 16) and 28 not in marks:
            yield Truth("shot", own_id)
            if 9 in marks and event["periodId"] < 5:
                yield Truth("penalty", own_id, str(fouls[-1]["id"]) if fouls else None)
            elif event["typeId"] == 16:
                direct = str(fouls[-1]["id"]) if 26 in marks and fouls else None
                yield Truth("goal", own_id, direct or by_number.get((event["contestantId"], marks.get(55))))
        elif event["typeId"] == 17 and marks.keys() & {13, 10}:  # For a foul, or for handball.
            near = events[max(0, index - _LOOK_BACK) : index]
            theirs = [e for e in fouls[-3:] if e in near and e.get("playerId") == event.get("playerId")]
            yield Truth("card", own_id, str(theirs[-1]["id"]) if theirs else None)


def _wyscout(events: list[_Raw]) -> Iterator[Truth]:
    foul = assist = None
    for event in events:
        own_id, tags = str(event["id"]), {tag["id"] for tag in event.get("tags", ())}
        primary, secondary = (event.get("type", {}).get(key, "") for key in ("primary", "secondary"))
        kind, detail = (
            event.get("eventId", event.get("eventName")),
            event.get("subEventId", event.get("subEventName")),
        )
        if kind == 2 or primary == "infraction":
            foul = own_id
            booked = tags & {1701, 1702, 1703} or {"yellow_card", "red_card"} & set(secondary)
            no_foul = detail in (23, 24, 26) or (primary and "foul" not in secondary)
            yield from [Truth("card", own_id, own_id)] if booked and not no_foul else ()
        elif kind == 10 or detail in (33, 35) or event.get("shot"):
            yield Truth("shot", own_id)
            if detail == 35 or primary == "penalty":
                yield Truth("penalty", own_id, foul)
            elif 101 in tags or (event.get("shot") or {}).get("isGoal"):
                yield Truth("goal", own_id, foul if detail == 33 else assist)
            assist = None
        if 301 in tags or "assist" in secondary:
            assist = own_id


def _metrica(events: list[_Raw]) -> Iterator[Truth]:
    """It states no causes. A pass to the scorer straight before a goal is taken for one."""
    for index, event in enumerate(events):
        subtypes = event["subtypes"] if isinstance(event["subtypes"], list) else [event["subtypes"] or {}]
        if event["type"]["name"] == "SHOT":
            yield Truth("shot", str(event["index"]))
            before = next(
                e for e in reversed(events[:index]) if e["type"]["name"] not in ("CARRY", "CHALLENGE")
            )
            if "GOAL" in {subtype.get("name") for subtype in subtypes} and before["to"] == event["from"]:
                yield Truth("goal", str(event["index"]), str(before["index"]))

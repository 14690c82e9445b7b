"""Each provider's raw events, counted by team without the readers, against what an import stores.

The counting shares no code or table with `formats`. Goals, cards and the rest are by player where the file
names one, so that an event given to the wrong person is a difference too.
"""

import csv
import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from defusedxml import ElementTree

from touchline.importing.loading import Request, load
from touchline.library import Library
from touchline.match.events import Event

Count = tuple[str, str, str]
"""What happened, and the provider's team and player."""
_IN_CORPUS = (
    "events/statsbomb/events/*.json", "events/opta/*f24*.xml", "events/opta/*ma3.json",
    "events/wyscout/*.json", "events/metrica/*vents*", "sheets/*.json", "sheets/statsbombpy*",
    "sheets/whoscored*.csv", "sheets/understat*",
)  # fmt: skip
_IN_KLOPPY = (
    "statsbomb*event.json", "opta_f24.xml", "statsperform_event_ma3.*", "wyscout_events_v?.json",
    "metrica_events.json",
)  # fmt: skip
_STATSBOMB_CARDS = {"Yellow Card": "yellow_card", "Second Yellow": "second_yellow", "Red Card": "red_card"}
_OPTA_CARDS = {"31": "yellow_card", "32": "second_yellow", "33": "red_card"}
_WHOSCORED = {
    "Pass": "1", "OffsidePass": "2", "Foul": "4", "MissedShots": "13", "ShotOnPost": "14", "SavedShot": "15",
    "Goal": "16", "Card": "17", "SubstitutionOff": "18",
}  # fmt: skip
_WYSCOUT_CARDS = {1702: "yellow_card", 1703: "second_yellow", 1701: "red_card"}
_BY_TEAM = ("offside", "substitution", "foul", "corner", "shot")


def samples(corpus: Path) -> list[Path]:
    """A file that both hold is taken once."""
    found = [path for pattern in _IN_CORPUS for path in sorted(corpus.glob(pattern))]
    kloppy = find_spec("kloppy")
    folder = Path(kloppy.origin).parent / "tests/files" if kloppy and kloppy.origin else corpus
    sizes = {path.stat().st_size for path in found}
    return found + [
        p for pattern in _IN_KLOPPY for p in sorted(folder.glob(pattern)) if p.stat().st_size not in sizes
    ]


def measure(corpus: Path) -> dict[str, Any]:
    totals: Counter[str] = Counter()
    differences: dict[str, list[str]] = {}
    for path in (paths := samples(corpus)):
        counted, wrong = compare(path)
        totals += counted
        differences |= {path.name: wrong} if wrong else {}
    return {"files": len(paths), "counted": dict(totals), "differences": differences}


def compare(path: Path) -> tuple[Counter[str], list[str]]:
    """How many of each kind the raw file has, and the kinds that are stored otherwise."""
    raw = list(_raw(path))
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        stored = list(_stored(library.events(load(library, Request(events=[path])).match.id)))
    theirs, ours = _shares(raw), _shares(stored)
    kinds = sorted(theirs.keys() | ours.keys())
    wrong = [f"{k}: {theirs.get(k)} stored as {ours.get(k)}" for k in kinds if theirs.get(k) != ours.get(k)]
    return Counter(kind for kind, _, _ in raw), wrong


def _shares(counts: Iterable[Count]) -> dict[str, list[list[int]]]:
    """For each kind, the tallies of each team's players. Sorted, they compare without names or ids."""
    tallies: dict[str, dict[str, Counter[str]]] = {}
    for kind, team, player in counts:
        tallies.setdefault(kind, {}).setdefault(team, Counter())["" if kind in _BY_TEAM else player] += 1
    return {kind: sorted(sorted(one.values()) for one in teams.values()) for kind, teams in tallies.items()}


def _stored(events: list[Event]) -> Iterator[Count]:
    for event in events:
        kind = event.type or ""
        kinds = [kind] if kind in (*_BY_TEAM, "goal", "own_goal", "card", *_OPTA_CARDS.values()) else []
        kinds += ["shot"] if kind in ("goal", "penalty") else []
        kinds += ["woodwork"] if event.values.get("outcome") == "woodwork" else []
        kinds += ["coach's card"] if "coach" in kind else []
        player = event.player or dict(event.labels).get("player id", "")
        yield from ((name, event.side or "", player) for name in kinds)


def _each(team: object, player: object, *kinds: object) -> Iterator[Count]:
    return ((kind, str(team), str(player or "")) for kind in kinds if isinstance(kind, str) and kind)


def _raw(path: Path) -> Iterator[Count]:
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield from (count for line in csv.DictReader(file) for count in _table_line(line))
        return
    if path.suffix == ".xml":
        for e in ElementTree.parse(path).iter():
            if e.tag in ("Event", "event"):
                marks = {q.get("qualifier_id") or q.get("qualifierId") for q in e}
                fields = (
                    ("type_id", "period_id", "team_id", "player_id")
                    if e.tag == "Event"
                    else ("typeId", "periodId", "contestantId", "playerId")
                )
                kind, period, team, player = map(e.get, fields)
                yield from _opta(kind, period, team, player, e.get("outcome"), marks)
        return
    document = json.loads(path.read_bytes())
    if isinstance(document, list):
        for e in document:
            detail = {
                f"{k}_{n}": v["name"]
                for k, d in e.items()
                if isinstance(d, dict)
                for n, v in d.items()
                if isinstance(v, dict)
            }
            yield from _statsbomb(e["type"]["name"], e["team"]["id"], e.get("player", {}).get("id"), detail)
    elif "liveData" in document:
        for e in document["liveData"]["event"]:
            marks = {str(q["qualifierId"]) for q in e["qualifier"]}
            yield from _opta(
                e["typeId"], e["periodId"], e["contestantId"], e.get("playerId"), e.get("outcome"), marks
            )
    elif "matchCentreData" in document:
        for e in document["matchCentreData"]["events"]:
            kind, period, outcome = (e[key]["value"] for key in ("type", "period", "outcomeType"))
            marks = {str(q["type"]["value"]) for q in e["qualifiers"]}
            yield from _opta(kind, period, e["teamId"], e.get("playerId"), outcome, marks)
    elif "data" in document:
        for e in document["data"]:
            yield from _metrica(e["type"]["name"], str(e["subtypes"]), e["team"]["id"], e["from"]["id"])
    else:
        yield from _wyscout(document)


def _table_line(line: dict[str, str]) -> Iterator[Count]:
    if "Subtype" in line:
        return _metrica(line["Type"], line["Subtype"], line["Team"], line["From"])
    if "possession_team" in line:
        return _statsbomb(line["type"], line["team"], line["player"], line)
    if "xG" in line:
        kind = {"Goal": "goal", "ShotOnPost": "woodwork"}.get(line["result"])
        return _each(line["team"], line["player"], "shot", kind)
    won = int(line["outcome"] == "Successful")
    return _opta(_WHOSCORED.get(line["type"]), line["period"], line["teamId"], line["playerId"], won, set())


def _statsbomb(kind: str, team: object, player: object, detail: dict[str, str]) -> Iterator[Count]:
    card = detail.get("foul_committed_card") or detail.get("bad_behaviour_card", "")
    plain = {"Shot": "shot", "Foul Committed": "foul", "Own Goal Against": "own_goal"}
    return _each(
        team, player, plain.get(kind), kind in ("Substitution", "Offside") and kind.lower(),
        {"Goal": "goal", "Post": "woodwork"}.get(detail.get("shot_outcome", "")), _STATSBOMB_CARDS.get(card),
        detail.get("pass_outcome") == "Pass Offside" and "offside",
        detail.get("pass_type") == "Corner" and "corner",
    )  # fmt: skip


def _opta(kind: Any, period: Any, team: Any, player: Any, outcome: Any, marks: set[Any]) -> Iterator[Count]:
    kind = int(kind or 0) if int(period) <= 5 else 0
    own, card = kind == 16 and "28" in marks, next((n for q, n in _OPTA_CARDS.items() if q in marks), "card")
    return _each(
        team, player, {2: "offside", 14: "woodwork", 18: "substitution"}.get(kind),
        13 <= kind <= 16 and not own and "shot", kind == 16 and ("own_goal" if own else "goal"),
        kind == 17 and ("coach's card" if "283" in marks else card),
        kind == 4 and str(outcome) == "0" and "foul", kind == 1 and "6" in marks and "corner",
    )  # fmt: skip


def _metrica(kind: str, words: str, team: str, player: str) -> Iterator[Count]:
    shot, goal = kind == "SHOT", "GOAL" in words.replace("GOAL KICK", "")
    return _each(
        team, player, shot and "shot", shot and ((goal and "goal") or ("WOODWORK" in words and "woodwork")),
        kind == "BALL OUT" and goal and "own_goal", kind == "BALL LOST" and "OFFSIDE" in words and "offside",
        kind == "CARD" and ("yellow_card" if "YELLOW" in words else "red_card"),
        "CORNER" in words and "corner",
        (("FAULT" in words and "LOST" in words) or "HAND BALL" in words) and "foul",
    )  # fmt: skip


def _wyscout(document: dict[str, Any]) -> Iterator[Count]:
    for e in document["events"]:
        if "type" in e:
            kind, words, shot = e["type"]["primary"], e["type"]["secondary"], e["shot"] or {}
            yield from _each(
                e["team"]["id"], e["player"]["id"], kind in ("offside", "corner", "own_goal") and kind,
                shot and "shot", shot.get("isGoal") and "goal",
                (shot.get("goalZone") or "")[:1] == "p" and "woodwork",
                *(word for word in words if word in ("foul", "yellow_card", "red_card")),
            )  # fmt: skip
            continue
        tags, detail = {tag["id"] for tag in e["tags"]}, e.get("subEventId", e["subEventName"])
        shot, post = detail in (33, 35, 100), any(1217 <= tag <= 1223 for tag in tags)
        yield from _each(
            e["teamId"], e["playerId"], shot and "shot",
            shot and ((101 in tags and "goal") or (post and "woodwork")),
            102 in tags and "own_goal", e.get("eventId", e["eventName"]) == 6 and "offside",
            detail == 30 and "corner", detail in (20, 21, 25, 27) and "foul",
            *(name for tag, name in _WYSCOUT_CARDS.items() if tag in tags),
        )  # fmt: skip
    for team, periods in (
        (document.get("substitutions") or {}).items() if len(document["events"]) > 100 else ()
    ):
        changes = (player for moments in periods.values() for one in moments.values() for player in one["in"])
        yield from (("substitution", team, "") for _ in changes)

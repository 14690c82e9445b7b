"""OpenSportsLab's action-spotting JSON, and what spotting logs have in common."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

from touchline.formats.fixture_names import add_fixture
from touchline.formats.log import Log, Row, expecting, text_of
from touchline.formats.log_words import SCORED, fact_name, is_blank, known_type
from touchline.match.clock import Clock
from touchline.match.names import squash

_SHOT_TO_GOAL_S = 4
ENDS = ("left", "right")
"""Given in place of a team, these are ends of the pitch, which the teams swap."""
_PLAY_BY_PLAY = ("drive", "out", "header", "balloutofplay")


def spotted(place: str, at: Clock | int, label: str) -> Row:
    """A row for one of SoccerNet's classes, in which a clearance is a goal kick."""
    facts = known_type("goal kick" if squash(label) == "clearance" else label)
    return Row(place, at, label, facts, narrated=squash(label) not in _PLAY_BY_PLAY)


def mark_scoring_shots(rows: Sequence[Row]) -> None:
    """These logs hold a goal twice: as the shot, and again as the ball crosses the line."""
    shots = {(row.period, row.ms // 1000): row for row in rows if row.type in ("shot", "penalty")}
    for goal in (row for row in rows if row.type == "goal"):
        for second in range(goal.ms // 1000, goal.ms // 1000 - _SHOT_TO_GOAL_S - 1, -1):
            shot = shots.get((goal.period, second))
            if shot and shot.values.get("team") == goal.values.get("team"):
                shot.values["outcome"] = SCORED
                break


def recognises(document: Any) -> bool:
    items = document.get("data") if isinstance(document, dict) else None
    return isinstance(items, list) and any(isinstance(item, dict) and "inputs" in item for item in items)


def read(document: dict[str, Any]) -> list[Log]:
    matches: dict[str, list[tuple[PurePosixPath, dict[str, Any]]]] = {}
    with expecting("data"):
        for item in document["data"]:
            video = PurePosixPath(text_of(item["inputs"][0]["path"]))
            matches.setdefault(str(video.parent if _half(video) else video), []).append((video, item))
    return [_match(name, videos) for name, videos in matches.items()]


def _match(name: str, videos: list[tuple[PurePosixPath, dict[str, Any]]]) -> Log:
    log = Log("OpenSportsLab JSON", part=name)
    for video, item in videos:
        add_fixture(log, video.parent.name)
        with expecting(str(video)):
            for number, event in enumerate(item.get("events") or (), 1):
                with expecting(place := f"event {number}"):
                    log.rows.append(_row(place, event, _half(video)))
    mark_scoring_shots(log.rows)
    return log


def _half(video: PurePosixPath) -> int | None:
    return int(video.name[0]) if video.name.startswith(("1_", "2_")) else None


def _row(place: str, event: dict[str, Any], half: int | None) -> Row:
    ms, label = round(float(event["position_ms"])), text_of(event["label"])
    row = spotted(place, Clock(half, ms) if half else ms, label)
    for key, value in (event | (event.get("metadata") or {})).items():
        if key in ("position_ms", "label") or isinstance(value, dict | list) or is_blank(text_of(value)):
            continue
        if (name := fact_name(key)) not in (None, "type") and value not in ENDS:
            row.values[str(name)] = text_of(value)
        else:
            row.labels.append((key, text_of(value)))
    return row

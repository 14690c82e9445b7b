"""A clip's tracks as Metrica's tracking CSV, which is a file for each team at 25 frames a second."""

from pathlib import Path

from touchline.files import replacing
from touchline.match.facts import SIDES
from touchline.match.pitch import Point, Size
from touchline.match.tracks import Person, Sight, Tracks

_FRAME_MS = 40
_FIRST_UNREAD = 100
"""A track whose shirt was not read gets this plus its own number."""


def write_tracks(tracks: Tracks, size: Size, target: Path) -> list[Path]:
    """The lighter kit is written as the home team."""
    frames = range(-(-tracks.sights[0].ms // _FRAME_MS), tracks.sights[-1].ms // _FRAME_MS + 1)
    placed = [p for sight in tracks.sights if sight.homography is not None for p in sight.people]
    paths = []
    for kit, side in enumerate(SIDES):
        team = {p.track: p for p in placed if p.kit == kit}
        numbers = _numbers(list(team.values()))
        rows = [
            ["", "", "", *(cell for _ in team for cell in (side.title(), "")), "", ""],
            ["", "", "", *(cell for number in numbers for cell in (str(number), "")), "", ""],
            [
                "Period",
                "Frame",
                "Time [s]",
                *(cell for n in numbers for cell in (f"Player{n}", "")),
                "Ball",
                "",
            ],
        ]
        paths.append(target.with_name(f"{target.stem}_{side}.csv"))
        with replacing(paths[-1]) as scratch, scratch.open("w", encoding="ascii", newline="") as file:
            file.writelines(",".join(row) + "\n" for row in rows)
            for frame in frames:
                sight = tracks.at(frame * _FRAME_MS) or Sight()
                feet = {person.track: person.feet for person in sight.people}
                points = [*map(feet.get, team), sight.ball.point if sight.ball else None]
                cells = ",".join(_cells(sight, point, size) for point in points)
                file.write(f"1,{frame + 1},{frame * _FRAME_MS / 1000:.2f},{cells}\n")
    return paths


def _numbers(team: list[Person]) -> list[int]:
    """A number names a column, so only its first track can have it."""
    numbers: dict[int, None] = {}
    for person in team:
        read = person.number if person.number not in numbers else None
        numbers[read or _FIRST_UNREAD + (person.track or 0)] = None
    return list(numbers)


def _cells(sight: Sight, point: Point | None, size: Size) -> str:
    """kloppy takes y from the near touchline."""
    place = sight.place(point) if point else None
    return f"{place[0] / size[0]:.5f},{1 - place[1] / size[1]:.5f}" if place else "NaN,NaN"

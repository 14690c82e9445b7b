"""Turns readings of single frames into tracks. It needs only numpy, so the window can use it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from touchline.library import Library
from touchline.library.sights import stored_sights
from touchline.match.broadcast import Scan
from touchline.match.clock import SECOND
from touchline.match.facts import SIDES, Side
from touchline.match.match import Match
from touchline.match.pitch import Size, to_pitch
from touchline.match.tracks import STEP_MS, Person, Sight, Tracks
from touchline.perception.vision.ball_path import with_one_ball
from touchline.perception.vision.camera import steadied
from touchline.perception.vision.kits import Kits, dressed, from_hex, likeness, outfits, split_kits, to_hex

SURE = 0.42
"""The score from which a detection is a person without the backing of a track."""
_MEMORY_MS, _LONGEST_FILL_MS = 4 * SECOND, 800
_GATE = 4.0


def stored_tracks(library: Library, match: Match, start_ms: int, end_ms: int) -> Tracks:
    """Of whichever frames of the clip have been read."""
    sights = stored_sights(library, match, start_ms - STEP_MS + 1, end_ms + STEP_MS - 1)
    return track(live(sights, library.scan(match)), match.pitch_m, match.colours)


def live(sights: Sequence[Sight], scan: Scan | None) -> list[Sight]:
    """A replay gives no positions."""
    return [Sight(s.ms, aspect=s.aspect) if scan and scan.in_replay(s.ms) else s for s in sights]


def track(
    sights: Sequence[Sight], size: Size, colours: Mapping[Side, str] = {}, step_ms: int = STEP_MS
) -> Tracks:
    """`colours` ties kits to teams. A single sight gives what can be said of a still."""
    wide = [sight for sight in sights if sight.homography is not None] or sights
    kits = split_kits([person for sight in wide for person in sight.people if person.score >= SURE])
    share = likeness(kits.shirts, {side: from_hex(text) for side, text in colours.items()}) if kits else 0
    sides = dict(enumerate(SIDES if share > 0 else SIDES[::-1])) if share else {}
    tracked: list[Sight] = []
    count = 0
    for shot in _shots(sights, step_ms):
        shot = with_one_ball(steadied(shot), size)
        paths = _paths(shot)
        people: list[list[Person]] = [[] for _ in shot]
        for path, who in zip(paths, _identities(paths, shot, kits, size), strict=True):
            count += 1
            side = sides.get(who.kit or 0) if who.role == "player" else None  # A keeper's kit is a guess.
            for index, person in _filled(path, shot):
                people[index].append(replace(who, box=person.box, score=person.score, track=count, side=side))
        tracked += [replace(sight, people=tuple(found)) for sight, found in zip(shot, people, strict=True)]
    return Tracks(tuple(tracked), dict(enumerate(map(to_hex, kits.shirts))) if kits else {})


def _shots(sights: Sequence[Sight], step_ms: int) -> Iterator[list[Sight]]:
    shot: list[Sight] = []
    for sight in sights:
        if shot and (sight.motion is None or sight.ms - shot[-1].ms > 1.5 * step_ms):
            yield shot
            shot = []
        shot.append(sight if shot else replace(sight, motion=None))
    if shot:
        yield shot


@dataclass
class _Path:
    """Its point and speed are carried along with the camera, so only the person's own movement is left."""

    seen: dict[int, Person]
    ms: int
    point: np.ndarray
    speed: np.ndarray
    height: float
    outfit: np.ndarray


def _paths(shot: Sequence[Sight]) -> list[_Path]:
    paths: list[_Path] = []
    active: list[_Path] = []
    for index, sight in enumerate(shot):
        if active and sight.motion is not None:
            seconds = (sight.ms - shot[index - 1].ms) / SECOND
            moved = to_pitch(sight.motion, [path.point + path.speed * seconds for path in active])
            for path, point in zip(active, moved, strict=True):
                path.point, path.speed = point, path.speed * 0.6**seconds
        active = [
            path
            for path in active
            if sight.ms - path.ms <= (_MEMORY_MS if len(path.seen) > 1 else 2 * STEP_MS)
        ]
        boxes, worn = np.reshape([person.box for person in sight.people], (-1, 4)), outfits(sight.people)
        points, heights = (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 3] - boxes[:, 1]
        pairs = _cheapest(_costs(active, sight, points, heights, worn)) if active and sight.people else {}
        for n, person in enumerate(sight.people):
            if n in pairs:
                path = active[pairs[n]]
                seconds = max((sight.ms - path.ms) / SECOND, 0.1)
                path.speed += (points[n] - path.point) / seconds * (0.9 if len(path.seen) == 1 else 0.6)
                path.height += (heights[n] - path.height) * 0.4
                path.outfit += (worn[n] - path.outfit) / min(len(path.seen) + 1, 6)
                path.seen[index], path.ms, path.point = person, sight.ms, points[n]
            elif person.score >= SURE:
                paths.append(_Path({index: person}, sight.ms, points[n], np.zeros(2), heights[n], worn[n]))
                active.append(paths[-1])
    fleeting = len(shot) > 3
    return [p for p in paths if not fleeting or sum(person.score for person in p.seen.values()) > 2 * SURE]


def _costs(
    active: Sequence[_Path], sight: Sight, points: np.ndarray, heights: np.ndarray, worn: np.ndarray
) -> np.ndarray:
    """For each person and path. Distance is in body heights, and the picture foreshortens depth."""
    tall = np.array([path.height for path in active])
    lost = np.array([sight.ms - path.ms for path in active]) / SECOND
    reach = 0.16 + np.array([1.6 if len(path.seen) == 1 else 0.7 for path in active]) * lost
    gaps = (points[:, None] - [path.point for path in active]) * [sight.aspect, 1.6]
    away = np.nan_to_num(np.linalg.norm(gaps, axis=2), nan=9) / (tall * reach)
    unlike = np.linalg.norm(worn[:, None] - [path.outfit for path in active], axis=2) / 16
    faint = np.array([max(SURE - person.score, 0) for person in sight.people])[:, None] * 10
    return (
        away
        + np.log(reach / 0.3) * 0.6
        + np.minimum(unlike, 3)
        + np.abs(np.log(heights[:, None] / tall)) * 2
        + faint
    )


def _cheapest(costs: np.ndarray) -> dict[int, int]:
    """The column for each row that gets one, cheapest pair first."""
    pairs: dict[int, int] = {}
    rows, columns = np.nonzero(costs < _GATE)
    for n in np.argsort(costs[rows, columns]):
        if rows[n] not in pairs and columns[n] not in pairs.values():
            pairs[int(rows[n])] = int(columns[n])
    return pairs


def _identities(paths: Sequence[_Path], shot: Sequence[Sight], kits: Kits | None, size: Size) -> list[Person]:
    """Each path's role, kit and number, from all its frames."""
    typical, places = [], []
    for path in paths:
        seen = list(path.seen.values())
        shirt, shorts = np.median([(person.shirt, person.shorts) for person in seen], axis=0).tolist()
        role = Counter(person.role for person in seen).most_common(1)[0][0]
        typical.append(
            replace(seen[0], role=role, shirt=tuple(shirt), shorts=tuple(shorts), number=_number(seen))
        )
        stood = [place for index, person in path.seen.items() if (place := shot[index].place(person.feet))]
        places.append(stood[len(stood) // 2] if stood else None)
    return dressed(typical, places, kits, size)


def _number(seen: Sequence[Person]) -> int | None:
    """One reading of a few pixels is not enough."""
    votes: defaultdict[int, int] = defaultdict(int)
    for person in seen:
        if person.number:
            votes[person.number] += 1
    best = max(votes, key=votes.__getitem__, default=None)
    return best if best and votes[best] >= max(2, 0.7 * sum(votes.values())) else None


def _filled(path: _Path, shot: Sequence[Sight]) -> Iterator[tuple[int, Person]]:
    """A person who is hidden for a moment is taken to have gone straight on."""
    last = None
    for index, person in path.seen.items():
        if last is not None and shot[index].ms - shot[last].ms <= _LONGEST_FILL_MS:
            between = np.linspace(path.seen[last].box, person.box, index - last + 1)[1:-1].tolist()
            yield from (
                (n, replace(person, box=tuple(box), score=0)) for n, box in enumerate(between, last + 1)
            )
        yield index, person
        last = index

"""Camera files of our own making, in SoccerNet's shapes, and readings made by hand."""

import json

import numpy as np

from touchline.perception.camera.chances import SIZE, Reading
from touchline.perception.camera.sequence import REPLAY_COLUMN
from touchline.perception.spotter.classes import COLUMNS

WIDE, CLOSE = "Main camera center", "Close-up player or field referee"


def shots_file(folder, *shots, half=1):
    """Each shot is the second at which it ends, its camera, and whether it is a replay."""
    rows = [
        {
            "gameTime": f"{half} - {end // 60:02}:{end % 60:02}", "position": str(end * 1000),
            "label": camera,
            "change_type": "logo" if replay else "abrupt", "replay": "replay" if replay else "real-time",
        }
        for end, camera, replay in shots
    ]  # fmt: skip
    path = folder / "Labels-cameras.json"
    path.write_text(json.dumps({"annotations": rows}))
    return path


def views_file(folder, places, half=1):
    """A place (x, y, width) for each half second, or None where the pitch cannot be fitted."""

    def entry(place):
        x, y, width = place or (52.5, 34, 40)
        scale = 1280 / width
        fit = [scale, 0, 640 - scale * (x - 52.5), 0, scale, 360 - scale * (y - 34), 0, 0, 1]
        return [{"homography": fit, "confidence": 0.9 if place else 0.4}]

    path = folder / f"{half}_field_calib_ccbv.json"
    path.write_text(
        json.dumps({"size": [len(places), 720, 1280, 3], "predictions": list(map(entry, places))})
    )
    return path


def reading_of(*events, seconds=1200, period=0, replays=(), whole=True):
    """Each event is its second, its type, its chance, and the chance that its team attacks to the right."""
    reading = Reading(np.zeros((seconds, SIZE), np.float32), period, whole=whole)
    reading.kinds[:], reading.rightwards[:] = 1 / reading.kinds.shape[1], 0.5
    for second, kind, chance, right in events:
        near, column = np.arange(second - 4, second + 5), COLUMNS[kind]
        reading.heat[near, column] = chance * np.exp(-0.5 * ((near - second) / 1.5) ** 2)
        reading.found[near, column], reading.rightwards[near, column] = chance, right
        reading.kinds[near] = (1 - chance) / (reading.kinds.shape[1] - 1)
        reading.kinds[near, column] = chance
    for start, end in replays:
        reading.seconds[start:end, REPLAY_COLUMN] = 1
    return reading

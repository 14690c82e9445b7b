"""A three-minute reel with burned-in captions, beside ffmpeg cutting and encoding the same clips."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from touchline.errors import TouchlineError
from touchline.exporting import ExportOptions, export
from touchline.match.clock import SECOND
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.match.report import build_report
from touchline.video.probe import probe
from touchline.video.writer import X264

_CLIP_S, _LEAD_S = 15, 5
_LINE = (
    "Teo Varrow runs on to the through ball and finishes low into the corner, and Kestrel Bay have another."
)


def measure(video: str, clips: int = 12) -> dict[str, Any]:
    """The footage is given a sound track first, so that both sides decode and encode one."""
    if not (ffmpeg := shutil.which("ffmpeg")):
        raise TouchlineError("this part needs the ffmpeg program, to compare with")

    def run(*arguments: object) -> None:
        subprocess.run([ffmpeg, "-v", "error", "-nostdin", *map(str, arguments)], check=True)

    with tempfile.TemporaryDirectory() as folder:
        source, length_s = Path(folder, "match.mp4"), (_CLIP_S + 6) * clips
        noise = "anoisesrc=color=pink:amplitude=0.2"
        run("-i", video, "-f", "lavfi", "-i", noise, "-t", length_s, "-ac", 2, "-c:v", "copy", source)
        match = Match(1, "Kestrel Bay", "Oakmere", videos=(probe(source).part,), kickoffs={1: 0})
        if match.duration_ms < (length_s - 1) * SECOND:
            raise TouchlineError(f"this part needs a video of {length_s} seconds")
        starts = range(1, length_s, _CLIP_S + 6)
        facts = {
            "type": "goal",
            "team": "home",
            "clip": f"{-_LEAD_S * SECOND},{(_CLIP_S - _LEAD_S) * SECOND}",
        }
        goals = [Event((s + _LEAD_S) * SECOND, id=s, edited_line=_LINE).with_facts(**facts) for s in starts]
        began = time.perf_counter()
        export(build_report(match, goals, {}), Path(folder, "ours.reel.mp4"), ExportOptions(burn=True))
        ours, began = time.perf_counter() - began, time.perf_counter()
        run(
            *(word for start in starts for word in ("-ss", start, "-t", _CLIP_S, "-i", source)),
            *("-filter_complex", f"concat=n={clips}:v=1:a=1", "-c:v", "libx264", "-c:a", "aac"),
            *(word for name, value in X264.items() for word in (f"-{name}", value)),
            *("-movflags", "+faststart", Path(folder, "theirs.mp4")),
        )
        theirs = time.perf_counter() - began
    return {"reel_s": clips * _CLIP_S, "touchline_s": ours, "ffmpeg_s": theirs, "ratio": ours / theirs}

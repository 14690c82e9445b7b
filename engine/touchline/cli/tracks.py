"""`touchline tracks`."""

from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.inspect import PitchOption
from touchline.cli.shared import LibraryOption, tell, terminal_progress
from touchline.errors import InputError
from touchline.match.clock import MINUTE, format_time, parse_time

_LONGEST_MS = 10 * MINUTE


def command(
    video: Annotated[Path, typer.Argument(help="The video.")],
    output: Annotated[
        Path, typer.Option("-o", "--output", help="NAME.csv gives NAME_home.csv and NAME_away.csv.")
    ],
    start: Annotated[str, typer.Option(metavar="TIME", help="Where the clip starts in the video.")] = "0",
    end: Annotated[
        str | None, typer.Option(metavar="TIME", help="Where it ends. Default: the video's end.")
    ] = None,
    pitch: PitchOption = "105x68",
    library: LibraryOption = None,
) -> None:
    """Write where the players and the ball are through a clip, as Metrica's tracking CSV for kloppy."""
    from touchline.formats.tracking_csv import write_tracks
    from touchline.library import Library
    from touchline.match.match import Match
    from touchline.match.pitch import parse_size
    from touchline.perception.vision.clips import track_clip
    from touchline.video.probe import probe

    match = Match(videos=(probe(video).part,), pitch_m=parse_size(pitch))
    first, last = parse_time(start), min(parse_time(end), match.duration_ms) if end else match.duration_ms
    if not 0 < last - first <= _LONGEST_MS:
        length = format_time(match.duration_ms)
        raise InputError(
            f"{video}: give --start and --end for a clip of up to 10 minutes within its {length}"
        )
    with Library(library) as store, terminal_progress() as progress:
        tracks = track_clip(store, match, first, last, progress)
    if all(sight.homography is None for sight in tracks.sights):
        raise InputError(f"{video}: the pitch was not found in this clip. Click its landmarks in the window")
    for path in write_tracks(tracks, match.pitch_m, output):
        print(path)
    tell(
        [
            "The lighter kit ({}) is written as home, and the other ({}) as away".format(
                *tracks.kit_colours.values()
            )
        ]
        if tracks.kit_colours
        else []
    )

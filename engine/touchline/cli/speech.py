"""`touchline speech`."""

import json
from typing import Annotated

import typer

from touchline.cli.shared import JsonOption, LibraryOption, tell


def command(
    words: Annotated[list[str], typer.Argument(help="Words that a line must hold. Quote a phrase.")],
    match: Annotated[
        str, typer.Option(metavar="NAME", help="Only in matches with this in their title, such as a team.")
    ] = "",
    most: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many lines to list.")] = 50,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Search what was said in the library's transcripts."""
    from touchline.errors import InputError
    from touchline.library import Library
    from touchline.match.clock import SECOND, format_time
    from touchline.match.events import Event
    from touchline.match.names import squash
    from touchline.match.timeline import Timeline

    query = " ".join(f'"{text}"' if " " in text and '"' not in text else text for text in words)
    with Library(library) as opened:
        within = [m.id for m in opened.matches() if squash(match) in squash(m.title)] if match else [None]
        if not within:
            raise InputError(f"--match {match}: no match in the library has that in its title")
        found = [hit for match_id in within for hit in opened.search_speech(query, match_id, most + 1)]
        timelines = {id_: Timeline(opened.match(id_), opened.events(id_)) for id_ in dict(found[:most])}
    tell([] if found else ["No transcript has those words"])
    tell([f"Only the first {most} are listed (see --most)"] if len(found) > most else [])
    records = []
    for match_id, said in found[:most]:
        timeline, event = timelines[match_id], Event(said.at)
        clock, video_ms = timeline.clock(event), timeline.video_ms(event)
        records.append(
            {
                "match": timeline.match.title,
                "period": clock and clock.period,
                "clock_s": clock and clock.ms / SECOND,
                "video_s": None if video_ms is None else video_ms / SECOND,
                "text": said.text,
            }
        )
        if not as_json:
            time = (
                timeline.match.periods.display(clock)
                if clock
                else f"{format_time(said.start_ms)} of the video"
            )
            print(timeline.match.title, time, said.text, sep="\t")
    if as_json:
        print(json.dumps(records, indent=1, ensure_ascii=False))

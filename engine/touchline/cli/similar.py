"""`touchline similar`."""

import json
from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer

from touchline.cli.shared import JsonOption, LibraryOption, WeightsOption, tell, terminal_progress
from touchline.errors import InputError


def command(
    words: Annotated[
        list[str] | None, typer.Argument(help="What to look for, such as: saved header Okafor")
    ] = None,
    event: Annotated[int | None, typer.Option(help="Look for moments like the event with this id.")] = None,
    pictures: Annotated[
        bool, typer.Option("--pictures", help="Search what is on screen. The first time downloads a model.")
    ] = False,
    most: Annotated[int, typer.Option(min=1, help="How many to list.")] = 10,
    as_json: JsonOption = False,
    weights: WeightsOption = None,
    library: LibraryOption = None,
) -> None:
    """Find moments in every analysed match, by typed words or by an event."""
    from touchline.library import Library
    from touchline.links.picture_search import search_pictures
    from touchline.links.similar import similar_moments
    from touchline.runtime.weights import Weights

    if bool(words) == (event is not None):
        raise InputError("give either words to look for or --event")
    with Library(library) as opened, terminal_progress() as progress:
        like = None if event is None else (opened.match_of(event), event)
        search = (
            partial(search_pictures, opened, progress=progress)
            if pictures
            else partial(similar_moments, opened, Weights.load(weights))
        )
        found = search(event=like, words=" ".join(words or ()), most=most)
    if as_json:
        print(json.dumps([asdict(moment) for moment in found], indent=1))
        return
    tell([] if found else ["Nothing in the library is like that"])
    for moment in found:
        print(f"{moment.event_id}\t{moment.title}\t{moment.clock}\t{moment.text}")

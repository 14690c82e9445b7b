"""`touchline playlist`."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touchline.cli.run import DescriptionOnlyOption
from touchline.cli.shared import JsonOption, LibraryOption, tell, terminal_progress
from touchline.cli.video_options import BurnOption, NoFadesOption, NoScoreOption, VerticalOption, VoiceOption
from touchline.errors import InputError

if TYPE_CHECKING:
    from touchline.library import Library
    from touchline.match.playlists import Playlist

app = typer.Typer(help="Clips from any matches, in your order, and their video.", no_args_is_help=True)
Name = Annotated[str, typer.Argument(metavar="PLAYLIST", help="Its name.")]
NoteOption = Annotated[
    str | None, typer.Option(metavar="TEXT", help="Shown over the clip, or under the title.")
]
SpanOption = Annotated[str | None, typer.Option(metavar="IN-OUT", help="Times in the video, as 12:30-12:45.")]


@app.command("list")
def list_(as_json: JsonOption = False, library: LibraryOption = None) -> None:
    """List the playlists."""
    from touchline.library import Library
    from touchline.library.playlists import playlists

    with Library(library) as opened:
        found = playlists(opened)
    lines = [f"{each.name} ({len(each.items)})" for each in found] or ["No playlists yet"]
    print(json.dumps(list(map(asdict, found)), indent=1) if as_json else "\n".join(lines))


@app.command()
def show(name: Name, library: LibraryOption = None) -> None:
    """Show a playlist's clips and running time."""
    from touchline.exporting import running_order
    from touchline.library import Library

    with Library(library) as opened:
        print(running_order(opened, _named(opened, name)))


@app.command()
def add(
    name: Name,
    match: Annotated[
        list[int] | None,
        typer.Option(metavar="ID", help="From `touchline matches`. Default: all with video."),
    ] = None,
    highlight: Annotated[
        list[str] | None, typer.Option(metavar="TYPE|ID", help="Events of these types, or with these ids.")
    ] = None,
    team: Annotated[str | None, typer.Option(metavar="NAME", help="Only this team's.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only those with this player.")] = None,
    best: Annotated[str | None, typer.Option(metavar="NAME", help="This player's best moments.")] = None,
    ask: Annotated[str | None, typer.Option(metavar="QUESTION", help="The events behind an answer.")] = None,
    clip: SpanOption = None,
    card: Annotated[str | None, typer.Option(metavar="TITLE", help="A title card, before the clips.")] = None,
    note: NoteOption = None,
    at: Annotated[int | None, typer.Option(min=1, metavar="N", help="Its place. Default: the end.")] = None,
    library: LibraryOption = None,
) -> None:
    """Add clips or a title card. A new name makes a playlist."""
    from touchline.exporting import selections
    from touchline.library import Library
    from touchline.match.playlists import Card, Clip, Playlist
    from touchline.statistics.ask import ask as answer

    filtered = bool(highlight or team or player)
    if not (filtered or best or ask or clip or card):
        raise InputError("say what to add: --highlight, --team, --player, --best, --ask, --clip or --card")
    with Library(library) as opened:
        reports = list(map(opened.report, match)) if match else selections.filmed_reports(opened)
        clips: list[Clip] = []
        for report in reports if filtered else ():
            entries = selections.matching(report, highlight or (), team, player)
            clips += selections.clips_of(report, (e for e in entries if selections.in_video(e, report)))
        clips += selections.best_moments(reports, best) if best else []
        if ask:
            answered = selections.clips_of_rows(opened, answer(opened, ask).rows)
            clips += (each for each in answered if each.match_id in {report.match.id for report in reports})
        if clip:
            if len(reports) != 1:
                raise InputError("--clip needs one --match, from `touchline matches`")
            clips.append(Clip(reports[0].match.id, *_span(clip)))
        if not clips and (filtered or best or ask):
            raise InputError("no event in the library's videos fits, so nothing was added")
        items: list[Card | Clip] = [Card(card, note or "")] if card else []
        items += clips if card else [replace(each, note=note or "") for each in clips]
        with opened.writing():
            before = _find(opened, name) or Playlist(name.strip())
            _save(opened, before.with_items(items, at - 1 if at else None))


@app.command("set")
def set_(
    name: Name,
    number: Annotated[int | None, typer.Argument(help="The clip or card, as `show` numbers them.")] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="With no number: the playlist's name.")
    ] = None,
    note: NoteOption = None,
    clip: SpanOption = None,
    to: Annotated[int | None, typer.Option(min=1, metavar="N", help="Move it to this place.")] = None,
    library: LibraryOption = None,
) -> None:
    """Trim, move or annotate a clip, or rename the playlist."""
    from touchline.library import Library
    from touchline.match.playlists import Clip

    with Library(library) as opened, opened.writing():
        found = _named(opened, name)
        if number is None:
            if not title or note or clip or to:
                raise InputError("give the number of a clip, or --title alone to rename the playlist")
            _save(opened, replace(found, name=title))
            return
        item = found.items[index := _index(found, number)]
        item = replace(
            item, title=item.title if title is None else title, note=item.note if note is None else note
        )
        if clip:
            if not isinstance(item, Clip):
                raise InputError(f"number {number} is a title card, which has no in and out points")
            item = item.placed(opened.report(item.match_id)).trimmed(_span(clip))
        _save(opened, found.changed(index, item).moved(index, (to or number) - 1))


@app.command()
def remove(
    name: Name,
    numbers: Annotated[list[int] | None, typer.Argument(help="Default: the whole playlist.")] = None,
    library: LibraryOption = None,
) -> None:
    """Remove clips, or a whole playlist."""
    from touchline.library import Library
    from touchline.library.playlists import delete_playlist

    with Library(library) as opened, opened.writing():
        found = _named(opened, name)
        if numbers:
            _save(opened, found.without(_index(found, number) for number in numbers))
        else:
            delete_playlist(opened, found.id)
            print(f"Removed {found.name}")


@app.command()
def export(
    name: Name,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="An .mp4, .mov or .mkv.")],
    burn: BurnOption = False,
    vertical: VerticalOption = False,
    voice: VoiceOption = False,
    no_score_graphic: NoScoreOption = False,
    no_fades: NoFadesOption = False,
    description_only: DescriptionOnlyOption = False,
    library: LibraryOption = None,
) -> None:
    """Write a playlist as one video, with its cards, notes and drawings."""
    from touchline.exporting import ExportOptions, export_playlist
    from touchline.library import Library

    options = ExportOptions(
        context=not description_only, burn=burn, vertical=vertical, voice=voice,
        score_graphic=not no_score_graphic, fades=not no_fades,
    )  # fmt: skip
    with Library(library) as opened, terminal_progress() as progress:
        tell(export_playlist(opened, _named(opened, name), output, options, progress).notices)
    print(output)


def _find(library: "Library", name: str) -> "Playlist | None":
    from touchline.library.playlists import playlists

    found = [each for each in playlists(library) if each.name.casefold() == name.strip().casefold()]
    if len(found) > 1:
        raise InputError(f"{len(found)} playlists are called {name}; rename one in the window")
    return found[0] if found else None


def _named(library: "Library", name: str) -> "Playlist":
    if found := _find(library, name):
        return found
    raise InputError(f"no playlist is called {name}; `touchline playlist list` shows them")


def _index(playlist: "Playlist", number: int) -> int:
    if not 1 <= number <= len(playlist.items):
        raise InputError(f"{playlist.name} has no number {number}; it holds {len(playlist.items)}")
    return number - 1


def _save(library: "Library", changed: "Playlist") -> None:
    from touchline.exporting import running_order
    from touchline.library.playlists import save_playlist

    print(running_order(library, save_playlist(library, changed)))


def _span(text: str) -> tuple[int, int]:
    from touchline.formats.log import located
    from touchline.formats.times import parse_position

    with located(f"--clip {text}"):
        times = [parse_position(part.strip()) for part in text.replace("–", "-").split("-")]
        if len(times) != 2 or times[0] >= times[1]:
            raise InputError("write the in point and then the out point, such as 12:30-12:45")
    return times[0], times[1]

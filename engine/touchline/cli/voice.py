"""`touchline voice`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from touchline.cli.shared import LibraryOption, terminal_progress
from touchline.errors import InputError


def command(
    say: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=SOUND", help="How a name is said, as Siobhan=Shivawn. NAME= forgets it."),
    ] = None,
    use: Annotated[
        str | None, typer.Option(metavar="VOICE", help="john, linda, cori, or a Piper voice's .onnx file.")
    ] = None,
    language: Annotated[Literal["en", "es", "de"], typer.Option(help="The language of the voice.")] = "en",
    sample: Annotated[
        tuple[str, Path] | None, typer.Option(metavar="TEXT FILE.wav", help="Write the text, spoken.")
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Show or choose the voice of --voice, and correct how it says names."""
    from touchline.exporting import speaker
    from touchline.library import Library

    with Library(library) as opened, terminal_progress() as progress:
        respellings = speaker.pronunciations(opened)
        for text in say or ():
            name, equals, sound = text.partition("=")
            if not equals or not name.strip():
                raise InputError(f"--say {text}: write it as NAME=SOUND, such as Siobhan=Shivawn")
            respellings = {
                old: said for old, said in respellings.items() if old.casefold() != name.strip().casefold()
            }
            respellings[name] = sound
        if use:
            speaker.choose_voice(opened, language, use, progress)
        speaker.save_pronunciations(opened, respellings)
        if sample:
            speaker.Speaker.of(opened, language, progress).write_sample(*sample)
        for code, name in speaker.chosen_voices(opened).items():
            print(f"Voice ({code}): {name}")
        for name, sound in speaker.pronunciations(opened).items():
            print(f"{name} is said as {sound}")

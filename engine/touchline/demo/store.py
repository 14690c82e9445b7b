"""Puts the sample match in a library."""

from dataclasses import replace
from pathlib import Path

from touchline.demo.sample import LEFT_BARE, SAMPLE
from touchline.demo.script import Script
from touchline.errors import OutputError
from touchline.files import cache_folder
from touchline.library import Library
from touchline.match.events import Event, digest
from touchline.progress import Progress, silent

_SETTING = "sample_match"
_DRAWING_VERSION = 1


def prepare_demo(library: Library, progress: Progress = silent, script: Script = SAMPLE) -> int:
    """The sample match's id. Its video is rendered once; calling again keeps whatever the user changed."""
    from touchline.video.probe import probe

    videos = (probe(_rendered(script, progress)).part,)
    with library.writing():
        stored = library.setting(_SETTING)
        match = next((match for match in library.matches() if match.id == stored), None) if stored else None
        if match:
            return library.save_match(replace(match, videos=videos)).id
        match = library.save_match(replace(script.match, videos=videos))
        library.save_events(match.id, [Event(e.at) if e in LEFT_BARE else e for e in script.events])
        library.save_setting(_SETTING, match.id)
    return match.id


def _rendered(script: Script, progress: Progress) -> Path:
    version = digest(script, _DRAWING_VERSION)[:8]
    path = cache_folder() / "demo" / version / "Sample match.mp4"
    if not path.is_file():
        from touchline.demo.render import render_match

        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"{path.parent}: cannot be made: {error.strerror}") from error
        render_match(script, path, progress=progress)
    return path

"""What the export worker does for playlists and the voice."""

from pathlib import Path

from touchline import exporting
from touchline.library import Library
from touchline.match.playlists import Playlist
from touchline.progress import Progress


def export_playlist(
    progress: Progress, path: Path, playlist: Playlist, options: exporting.ExportOptions, target: Path
) -> exporting.Exported:
    with Library(path) as library:
        return exporting.export_playlist(library, playlist, target, options, progress)


def voice_sample(progress: Progress, voice: str, language: str, text: str, target: Path) -> Path:
    from touchline.exporting.speaker import Speaker

    Speaker(voice, language, {}, progress).write_sample(text, target)
    return target

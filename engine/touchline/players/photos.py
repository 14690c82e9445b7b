"""The folder of squad photos that the user names."""

from dataclasses import dataclass
from pathlib import Path

from touchline.match.events import digest

_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")


@dataclass(frozen=True)
class Photos:
    files: tuple[tuple[str, Path], ...]
    """Each with the name of whom it shows."""
    digest: str
    """Changes when a photo is added, replaced or deleted; empty for no photos."""


def squad_photos(folder: Path | None) -> Photos:
    """`Teo Varrow.jpg`, `Teo Varrow 2.jpg` and `Teo Varrow/1.jpg` all show Teo Varrow."""
    paths = sorted((*folder.glob("*"), *folder.glob("*/*"))) if folder and folder.is_dir() else []
    files = tuple(
        (path.stem.replace("_", " ").strip("0123456789()- ") or path.parent.name, path)
        for path in paths
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith(".") and path.is_file()
    )
    stamps = [(name, path.stat().st_size, path.stat().st_mtime_ns) for name, path in files]
    return Photos(files, digest(stamps) if files else "")

"""The engine's notices in the window's words."""

from collections.abc import Iterable

from touchline.notices import Notice, Remedy

_PLACES: dict[Remedy | None, str] = dict.fromkeys(("kickoff", "teams"), "Match set-up")


def worded(notices: Iterable[Notice]) -> list[str]:
    return [
        (f"{notice.file.name}: " if notice.file else "")
        + notice.text
        + (f" (see {_PLACES[notice.remedy]})" if notice.remedy in _PLACES else "")
        for notice in notices
    ]

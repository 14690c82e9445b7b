"""Gives a match the camera files that stand in for its video."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from touchline.formats.camera_files import read_camera_files
from touchline.formats.fixture_names import add_fixture
from touchline.formats.log import Log
from touchline.library import Library
from touchline.library.cameras import matches_filmed, save_camera_files
from touchline.match.camera import CameraWork
from touchline.match.match import Match


@dataclass(frozen=True)
class CameraFiles:
    works: Sequence[CameraWork] = ()
    folder: str = ""

    @classmethod
    def read(cls, paths: Sequence[Path]) -> "CameraFiles":
        return cls(read_camera_files(paths), paths[0].resolve().parent.name) if paths else cls()

    def matches(self, library: Library) -> list[int]:
        """The ids of those that hold them already."""
        return matches_filmed(library, self.works) if self.works else []

    def store(self, library: Library, match: Match) -> Match:
        """A match that nothing else names takes its teams, date and result from a SoccerNet folder."""
        if not self.works:
            return match
        save_camera_files(library, match.id, self.works)
        add_fixture(named := Log(""), self.folder)
        if not named.home or (match.home, match.away) not in ((None, None), (named.home, named.away)):
            return match
        date, result = match.date or named.date, match.result or named.result
        return library.save_match(replace(match, home=named.home, away=named.away, date=date, result=result))

"""Settings that change what analysis writes. They live in the library, so all its windows agree."""

from dataclasses import asdict, dataclass, fields

from touchline.library import Library


@dataclass(frozen=True)
class Preferences:
    weights: str = ""
    """A folder written by `touchline train`; empty for the shipped weights."""
    force_cpu: bool = False
    pictures: bool = True
    """Whether pictures are read without being asked for."""
    enrich: bool = False

    @classmethod
    def load(cls, library: Library) -> "Preferences":
        stored = library.setting("window", {})
        return cls(**{item.name: stored[item.name] for item in fields(cls) if item.name in stored})

    def save(self, library: Library) -> None:
        library.save_setting("window", asdict(self))

    @property
    def environment(self) -> dict[str, str]:
        return {"TOUCHLINE_DEVICE": "cpu"} if self.force_cpu else {}

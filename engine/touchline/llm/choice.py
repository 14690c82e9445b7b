"""Which model does which job. The choice is a library setting; the key is only ever in the environment."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from touchline.errors import InputError, OutputError
from touchline.files import cache_folder, replacing
from touchline.library import Library
from touchline.match.events import digest

ModelRole = Literal["reasoner", "language"]
JOBS: tuple[ModelRole, ModelRole] = ("reasoner", "language")
KEY_VARIABLES: dict[ModelRole, str] = {
    "reasoner": "TOUCHLINE_REASONER_KEY",
    "language": "TOUCHLINE_LANGUAGE_KEY",
}
"""One each, as the two jobs may use different servers."""
SUGGESTED: dict[ModelRole, str] = {
    "reasoner": "HuggingFaceTB/SmolVLM2-256M-Video-Instruct",
    "language": "HuggingFaceTB/SmolLM2-135M-Instruct",
}
"""The smallest that run on a laptop, and the ones that Touchline is tested with."""
MOST_FRAMES = 30


@dataclass(frozen=True)
class Choice:
    model: str
    """A Hugging Face name or a folder; with a server, the name that the server knows."""
    server: str | None = None
    """The base address of an OpenAI-compatible server, such as `http://localhost:11434/v1`."""
    timeout_s: float = 120
    """For one reply, waiting out a rate limit included."""
    frames: int | None = None
    """How many the reasoner is shown; 0 suits a text model. By default, as many as it was trained with."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "model", self.model.strip())
        object.__setattr__(self, "server", _base_address(self.server) if self.server else None)
        if not self.model:
            raise InputError("Name the model: a Hugging Face name, a folder, or its name on the server")
        if not 0 < self.timeout_s <= 3600:
            raise InputError("A model's time-out must be over 0 and at most 3600 seconds")
        if not 0 <= (self.frames or 0) <= MOST_FRAMES:
            raise InputError(f"The reasoner can be shown 0 to {MOST_FRAMES} frames")

    def __str__(self) -> str:
        return f"{self.model} at {self.server}" if self.server else self.model

    @property
    def folder(self) -> Path | None:
        if self.server or len(self.model) > 1000:
            return None
        try:
            path = Path(self.model).expanduser()
            return path.resolve() if path.is_dir() else None
        except (OSError, RuntimeError):
            return None

    @property
    def identity(self) -> str:
        """Changes when the model does, as when a folder is trained again."""
        files = sorted(self.folder.glob("*.safetensors")) if self.folder else []
        stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        return digest(str(self.folder or self.model), self.server, stamps)


Overrides = Mapping[ModelRole, Choice | None]
"""Choices for one command, in place of the library's. None turns a job's model off."""


def chosen(library: Library, job: ModelRole) -> Choice | None:
    saved = library.setting(f"{job}_model")
    return Choice(**saved) if saved else None


def choose(library: Library, job: ModelRole, choice: Choice | None) -> None:
    if choice and choice.folder:
        choice = replace(choice, model=str(choice.folder))
    if choice:
        consent = _consent(job, choice)
        try:
            consent.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"{consent.parent}: cannot be written: {error.strerror}") from error
        with replacing(consent) as scratch:
            scratch.write_text(json.dumps({job: str(choice)}), "utf-8")
    library.save_setting(f"{job}_model", choice and asdict(choice))


def chosen_here(job: ModelRole, choice: Choice) -> bool:
    """Libraries are passed around. A colleague's choice must not send this user's key or video anywhere."""
    return _consent(job, choice).is_file()


def _consent(job: ModelRole, choice: Choice) -> Path:
    return cache_folder() / "chosen-models" / f"{digest(job, choice.model, choice.server)}.json"


def _base_address(typed: str) -> str:
    """No message repeats the address, which may hold a key."""
    try:
        parts = urlsplit(typed.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not typed.strip().isprintable() or " " in typed.strip():
        raise InputError("Write the server's address like https://example.org/v1 or http://localhost:8000/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError(
            "The server's address must hold no password, key or query. "
            f"Put a key in {' or '.join(KEY_VARIABLES.values())}"
        )
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc}{path or '/v1'}"

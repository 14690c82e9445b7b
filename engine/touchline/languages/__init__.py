"""A folder for each language, holding all its words and patterns."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, get_args

from touchline.match.match import Language


@cache
def language_file(name: str, language: str = "en") -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(language, f"{name}.toml").read_text("utf-8"))


def has_file(name: str, language: str) -> bool:
    return files(__name__).joinpath(language, f"{name}.toml").is_file()


def language_names() -> list[tuple[str, str]]:
    """Each language that commentary is written in, as it calls itself, with its code."""
    return [(language_file("language", code)["name"], code) for code in get_args(Language)]

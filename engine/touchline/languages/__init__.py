"""A folder for each language, holding all its words and patterns."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def language_file(name: str, language: str = "en") -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(language, f"{name}.toml").read_text("utf-8"))


def has_file(name: str, language: str) -> bool:
    return files(__name__).joinpath(language, f"{name}.toml").is_file()

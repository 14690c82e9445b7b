"""How people are named: in full at first, then by their surname."""

import re
from collections.abc import Collection, Iterable

_FORENAME_SURNAME = re.compile(
    r"(?!(?:van|von|de|di|da|el|al|le|la|mac|st)\b)[^\s\d]+ ((?:(?:van|von|de|der|den|di|da|dos|ter|ten) )*"
    r"(?!j[uú]nior|jr|filho|neto)(?:[^\W\d_]{3,}|[^\W\d_]{5,}-[^\W\d_]{5,}))",
    re.IGNORECASE,
)
"""Short hyphenated parts are left alone, since they are often a Korean given name."""


def surname(name: str, names: Collection[str]) -> str:
    """That of `Ada Okafor` or `Jan van der Berg`; the whole name if it has none, or shares it."""
    found = _FORENAME_SURNAME.fullmatch(name)
    if found and not any(known != name and known.endswith(found[1]) for known in names):
        return found[1]
    return name


class Mentions:
    """Who has been named so far in one text."""

    def __init__(self, squad: Iterable[str]) -> None:
        self._everyone, self._named = set(squad), set[str]()

    def __contains__(self, name: str) -> bool:
        return name in self._named

    def add(self, names: Iterable[str]) -> None:
        for name in names:
            self._named.add(name)
            self._everyone.add(name)

    def form(self, name: str) -> str:
        return surname(name, self._everyone) if name in self._named else name

    def mention(self, name: str) -> str:
        spoken = self.form(name)
        self.add([name])
        return spoken

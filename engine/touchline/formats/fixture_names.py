"""The teams, date and result in a folder or file name."""

import re

from touchline.formats.dates import DATE, readings, stated_date
from touchline.formats.log import Log
from touchline.formats.log_words import half_in

_SOCCERNET = re.compile(
    r"(?P<date>\d{4}-\d\d-\d\d) - (?:\d\d-\d\d )?"
    r"(?P<home>.+?) (?:(?P<for>\d{1,2}) - (?P<against>\d{1,2})|-) (?P<away>.+)"
)
_INSTAT = re.compile(
    r"(?P<home>.+?) (?P<for>\d{1,2})-(?P<against>\d{1,2}) (?P<away>.+?) (?P<date>\d\d\.\d\d\.\d{4})\b.*"
)
_DATED = re.compile(rf"(?<![^\W_])({DATE})(?!\d)", re.IGNORECASE)
_VERSUS = re.compile(r"[ -](?:v|vs|versus|gegen|(@|at|\d\d? ?- ?\d\d?))\.?[ -]", re.IGNORECASE)
_AWAY = re.compile(r"\((?:a|away)\)", re.IGNORECASE)
_FILLER = re.compile(
    r"\([^()]*\)|\b(?:whoscored|understat|fotmob|wyscout|statsbomb(?:py)?|opta|events?|log|tags"
    r"|line-?ups?|video|full|match|copy|highlights|\d{3,4}p|(?:part|pt) ?\d+|v\d+)\b",
    re.IGNORECASE,
)


def typed_fixture(name: str, loosely: bool = False) -> Log:
    """What a name such as `2026-09-19 Oakfield v Riverside Town` says. A date counts beside teams, or alone.

    `loosely` lets `at` or a score part the teams, which a caller that knows their names can check.
    """
    log, name = Log("name"), half_in(name[:300])[1].replace("_", " ")
    dated = _DATED.search(name)
    rest = _FILLER.sub(" ", name.replace(dated[0], " - ") if dated else name)
    parts = _VERSUS.split(rest)
    if len(parts) == 3 and (loosely or not parts[1]):
        first = re.split(r" - |[,:]", parts[0].strip(" -.,"))[-1].strip(" -.")
        second = re.split(r" - |[,:]", parts[2].strip(" -.,"))[0].strip(" -.")
        if all(any(map(str.isalpha, team)) for team in (first, second)):
            first, second = (" ".join(team.split()) for team in (first, second))
            log.home, log.away = (
                (second, first) if parts[1] in ("@", "at") or _AWAY.search(name) else (first, second)
            )
    if dated and (log.home or not rest.strip(" -.,")):
        days = set(filter(None, readings(dated[0].lower())))
        log.date = days.pop() if len(days) == 1 else None
    return log


def add_fixture(log: Log, name: str) -> None:
    """Fill what the log lacks from a name in SoccerNet's or InStat's form."""
    name = name[:300].replace("_", " ")
    found = _SOCCERNET.fullmatch(name) or _INSTAT.fullmatch(name)
    if not found:
        return
    log.home, log.away = log.home or found["home"], log.away or found["away"]
    log.date = log.date or stated_date(found["date"])
    if found["for"] and not log.result:
        log.result = int(found["for"]), int(found["against"])

"""The teams, date and result in a folder or file name."""

import re

from touchline.formats.dates import stated_date
from touchline.formats.log import Log

_SOCCERNET = re.compile(
    r"(?P<date>\d{4}-\d\d-\d\d) - (?:\d\d-\d\d )?"
    r"(?P<home>.+?) (?:(?P<for>\d{1,2}) - (?P<against>\d{1,2})|-) (?P<away>.+)"
)
_INSTAT = re.compile(
    r"(?P<home>.+?) (?P<for>\d{1,2})-(?P<against>\d{1,2}) (?P<away>.+?) (?P<date>\d\d\.\d\d\.\d{4})\b.*"
)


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

"""Text to SQL, for questions that the typed queries do not understand."""

import datetime
import json
import re
from collections.abc import Collection
from dataclasses import dataclass

from touchline.errors import InputError
from touchline.llm.client import Client
from touchline.match.names import name_words
from touchline.runtime.chat import Prompt
from touchline.statistics.ledger import refresh
from touchline.statistics.tokens import names_in
from touchline.statistics.views import SCHEMA, Row, Statistics

MOST_ROWS, MOST_BYTES, SECONDS = 200, 100_000, 2.0
_SYSTEM = f"Write one SQLite SELECT that answers the question, and nothing else. The tables:\n{SCHEMA}"
_EXAMPLES = (
    (
        "How often did Kestrel Bay win at home in 2021/22 before 2022-02-05?\nNames: 'Kestrel Bay'",
        "SELECT count(*) FROM team_games WHERE team = 'Kestrel Bay' AND result = 'W' AND venue = 'home' "
        "AND season = '2021-22' AND date < '2022-02-05'",
    ),
    (
        "How many goals has Varrow scored in 2020-2021?\nNames: 'Teo Varrow'",
        "SELECT count(*) FROM game_events WHERE player = 'Teo Varrow' AND type = 'goal' "
        "AND season = '2020-21'",
    ),
    (
        "Total corners for Oakmere in 2019-20\nNames: 'Oakmere'",
        "SELECT sum(corners) FROM team_games WHERE team = 'Oakmere' AND season = '2019-20'",
    ),
)
_STATEMENT = re.compile(r"(?:^|`|:)\s*((?:select|with)\s(?:'[^']*'|[^;`'])*)", re.IGNORECASE | re.MULTILINE)
_TEXT = re.compile(r"'((?:[^']|'')*)'")
_TABLES = re.compile(
    r"\b(?:{})\b".format("|".join(re.findall(r"^(\w+)\(", SCHEMA, re.MULTILINE))), re.IGNORECASE
)
_DAY, _YEAR = re.compile(r"\b\d{4}-\d\d-\d\d\b"), re.compile(r"\b(?:19|20)\d\d\b")


@dataclass(frozen=True)
class ModelAnswer:
    value: object
    """The cell, if there is just one."""
    answer: str
    sql: str
    rows: list[Row]
    model: str


def model_answer(client: Client, question: str, before: datetime.date | None = None) -> ModelAnswer | None:
    """None if the model is silent. Raises `InputError` if its query is refused."""
    refresh(client.library)
    names = sorted(set(names_in(client.library, question).values()))
    listed = ", ".join("'{}'".format(name.replace("'", "''")) for name in names)
    request = f"{question}\nNames: {listed}" if names else question
    reply = client.ask(Prompt(request, _SYSTEM, _EXAMPLES, most_tokens=96))
    if reply is None:
        return None
    if not (found := _STATEMENT.search(reply.text)):
        raise InputError("it wrote no SELECT")
    sql = found[1].strip()
    _check_fit(sql, question, names)
    with Statistics(client.library, before) as statistics:
        rows = statistics.rows(f"SELECT * FROM (\n{sql}\n) LIMIT {MOST_ROWS + 1}", seconds=SECONDS)
    _check_size(rows)
    single = len(rows) == 1 and len(rows[0]) == 1
    value = next(iter(rows[0].values())) if single else None
    label = f"Unchecked, from a query by {client.choice.model} over the matches in this library"
    return ModelAnswer(value, f"{label}: {_shown(rows)}", sql, rows, client.choice.model)


def _check_fit(sql: str, question: str, names: Collection[str]) -> None:
    """Catches the common ways of answering another question. It cannot prove a query right."""
    if not _TABLES.search(_TEXT.sub("", sql)):
        raise InputError("its query reads none of the statistics")
    texts = [text.replace("''", "'") for text in _TEXT.findall(sql)]
    for wanted in (*names, *_DAY.findall(question)):
        if wanted not in texts:
            raise InputError(f"its query leaves out {wanted}")
    years, asked = (set(map(int, _YEAR.findall(text))) for text in (sql, question))
    if asked and not years & asked:
        raise InputError(f"its query leaves out {min(asked)}")
    strange_years = years - {year + step for year in asked for step in (-1, 0, 1)}
    if strange_years or _words(*texts) - _words(question, *names, SCHEMA):
        raise InputError("its query filters on something that the question does not name")


def _words(*texts: str) -> set[str]:
    return {word for word in name_words(" ".join(texts)) if len(word) > 1 and word.isalpha()}


def _check_size(rows: list[Row]) -> None:
    try:
        size = len(json.dumps(rows, allow_nan=False))
    except (TypeError, ValueError):
        raise InputError("its query gives something other than text and numbers") from None
    if len(rows) > MOST_ROWS or size > MOST_BYTES:
        raise InputError(f"its query gives more than {MOST_ROWS} rows or {MOST_BYTES // 1000} kB")


def _shown(rows: list[Row]) -> str:
    cells = (", ".join("unknown" if cell is None else str(cell) for cell in row.values()) for row in rows)
    return "".join(filter(str.isprintable, "; ".join(cells))) or "no rows"

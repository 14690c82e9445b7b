"""`touchline ask`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from touchline.cli.models import LanguageModelOption, LanguageServerOption, overrides
from touchline.cli.shared import JsonOption, LibraryOption, tell

if TYPE_CHECKING:
    from touchline.llm.queries import ModelAnswer
    from touchline.statistics.questions import Answer


def command(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION", help="In plain English.")],
    as_json: JsonOption = False,
    language_model: LanguageModelOption = None,
    language_server: LanguageServerOption = None,
    library: LibraryOption = None,
) -> None:
    """Answer a question about a team or player from the library's statistics."""
    from touchline.library import Library
    from touchline.statistics.ask import ask
    from touchline.statistics.questions import NotUnderstood

    text, chosen = " ".join(question), overrides(language_model, language_server)
    with Library(library) as opened:
        found: Answer | ModelAnswer | None
        try:
            found = ask(opened, text)
        except NotUnderstood:
            from touchline.llm.models import Models

            with Models(opened, chosen) as models:
                found = models.answer(text, None)
            tell(models.notices)
            if found is None:
                raise
    print(json.dumps(asdict(found), indent=1) if as_json else found.answer)

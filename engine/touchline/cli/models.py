"""`touchline models`, and the options that choose a model for one command."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from touchline.cli.shared import LibraryOption, tell, terminal_progress
from touchline.errors import InputError

if TYPE_CHECKING:
    from touchline.llm.choice import Choice, ModelRole

_MODEL = "A Hugging Face name, a folder, a name on the server, or `off`."
_SERVER = "The address of an OpenAI-compatible server for {}. Its key is read from {}."

LanguageModelOption = Annotated[
    str | None, typer.Option("--language-model", help=f"A model for questions, SQL and rewording. {_MODEL}")
]
LanguageServerOption = Annotated[
    str | None,
    typer.Option("--language-server", help=_SERVER.format("the language model", "TOUCHLINE_LANGUAGE_KEY")),
]
ReasonerOption = Annotated[
    str | None, typer.Option("--reasoner", help=f"A video-language model that names players. {_MODEL}")
]
ReasonerServerOption = Annotated[
    str | None,
    typer.Option("--reasoner-server", help=_SERVER.format("the reasoner", "TOUCHLINE_REASONER_KEY")),
]


def overrides(
    language_model: str | None = None,
    language_server: str | None = None,
    reasoner: str | None = None,
    reasoner_server: str | None = None,
) -> "dict[ModelRole, Choice | None]":
    from touchline.llm.choice import Choice

    typed: dict[ModelRole, tuple[str | None, str | None, str]] = {
        "language": (language_model, language_server, "--language-model"),
        "reasoner": (reasoner, reasoner_server, "--reasoner"),
    }
    found: dict[ModelRole, Choice | None] = {}
    for job, (model, server, option) in typed.items():
        if model is not None:
            found[job] = None if model.strip().lower() == "off" else Choice(model, server)
        elif server:
            raise InputError(f"--{job}-server needs {option}, the model's name on that server")
    return found


def command(
    language_model: LanguageModelOption = None,
    language_server: LanguageServerOption = None,
    reasoner: ReasonerOption = None,
    reasoner_server: ReasonerServerOption = None,
    timeout: Annotated[
        float | None, typer.Option(help="Seconds to wait for one reply. Default: 120.")
    ] = None,
    frames: Annotated[
        int | None, typer.Option(help="Frames shown to the reasoner; 0 for a text model. Default: 6.")
    ] = None,
    measure: Annotated[
        bool,
        typer.Option(
            "--measure", help="Score the reasoner on your confirmed events, to learn when to trust it."
        ),
    ] = False,
    library: LibraryOption = None,
) -> None:
    """Show or choose the library's optional models. Both are off until you name one."""
    from dataclasses import replace

    from touchline.library import Library
    from touchline.llm.choice import JOBS, choose, chosen, chosen_here
    from touchline.llm.models import Models

    named = overrides(language_model, language_server, reasoner, reasoner_server)
    with Library(library) as opened:
        for job in JOBS:
            choice = named[job] if job in named else chosen(opened, job)
            if job not in named and not (choice and chosen_here(job, choice)):
                print(f"{job}: {f'{choice} (not chosen on this computer, so off)' if choice else 'off'}")
                continue
            if choice and timeout is not None and (job in named or not named):
                choice = replace(choice, timeout_s=timeout)
            if choice and frames is not None and job == "reasoner":
                choice = replace(choice, frames=frames)
            choose(opened, job, choice)
            print(f"{job}: {chosen(opened, job) or 'off'}")
        if measure:
            from touchline.llm.reasoner import measure_reasoner

            with terminal_progress() as progress, Models(opened, progress=progress) as models:
                if not (client := models.client("reasoner")):
                    raise InputError("There is no reasoner to measure; name one with --reasoner")
                print(json.dumps(measure_reasoner(client, progress), indent=1))
            tell(models.notices)

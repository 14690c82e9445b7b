"""The `touchline` command: a thin skin over the library.

Commands import what they need when they run, so that `--help` is instant.
"""

import io
import sys
from importlib import import_module

import typer

from touchline.cli.shared import worded
from touchline.errors import TouchlineError

COMMANDS = (
    "open", "demo", "run", "batch", "matches", "inspect", "tracks", "codes", "similar", "speech", "ask",
    "stats", "numbers", "models", "club", "playlist", "voice", "train", "train-reasoner", "augment", "eval",
    "bench", "fetch", "doctor",
)  # fmt: skip
"""Each is the `command` function of the module with that name, or its `app` of subcommands."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Soccer commentary that says only what it knows. `touchline [VIDEO ...]` opens the window.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in COMMANDS:
        module = import_module(f"touchline.cli.{name.replace('-', '_')}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(module.command)
    return app


def command_first(arguments: list[str]) -> list[str]:
    """Let `--library` stand before the command, and open the window when no command is named."""
    first = arguments[0] if arguments else ""
    skip = 2 if first == "--library" else int(first.startswith("--library="))
    before, rest = arguments[:skip], arguments[skip:]
    if rest and rest[0] in COMMANDS:
        words = 2 if rest[0] in ("stats", "playlist") else 1
        return [*rest[:words], *before, *rest[words:]]
    return arguments if first in ("-h", "--help") else ["open", *arguments]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(
            stream, io.TextIOWrapper
        ):  # On Windows, a pipe's own encoding lacks most names' letters.
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    try:
        build_app()(command_first(sys.argv[1:]), prog_name="touchline")
    except TouchlineError as error:
        print(f"touchline: {worded(error)}", file=sys.stderr)
        sys.exit(1)

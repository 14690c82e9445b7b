"""Child processes that run one of Touchline's modules, from source or from the frozen app."""

import sys

FROZEN_FLAG = "--run-module"


def module_command(module: str, *arguments: object) -> list[str]:
    """The frozen app has no `python`, so it starts itself with a flag that its entry script knows."""
    flag = FROZEN_FLAG if getattr(sys, "frozen", False) else "-m"
    return [sys.executable, flag, module, *map(str, arguments)]

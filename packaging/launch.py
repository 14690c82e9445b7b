#!/usr/bin/env python3
"""Sets Touchline up in .venv and runs it. Needs nothing but Python.

python3 packaging/launch.py demo          or any other arguments of `touchline`
python3 packaging/launch.py test [...]    the tests, with any arguments of pytest
"""

# An old Python must be able to parse this file, so that it can be told to upgrade.
from __future__ import annotations

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
STAMP = VENV / "touchline-installed"
"""Written last, so an interrupted install leaves none."""

sys.path.insert(0, str(ROOT / "engine"))

from touchline import desktop  # noqa: E402


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Set-up talks on standard error, so that standard output holds Touchline's results alone."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def requirements(extras: list[str]) -> list[str]:
    """The project's, with the build of ONNX Runtime that suits this machine; an extra cannot replace one."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]

    def expanded(listed: list[str]) -> Iterator[str]:
        for line in listed:
            if line.startswith("touchline["):
                for extra in line.removeprefix("touchline[").rstrip("]").split(","):
                    yield from expanded(project["optional-dependencies"][extra])
            elif not line.startswith("onnxruntime"):
                yield line

    wanted = [*project["dependencies"], *(f"touchline[{extra}]" for extra in extras)]
    return [*dict.fromkeys(expanded(wanted)), f"{desktop.runtime_build()}>=1.24"]


def install(for_tests: bool) -> None:
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + os.fsencode(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    wanted = f"{digest} dev" if for_tests else digest
    has_python = shutil.which("python", path=SCRIPTS)
    if has_python and STAMP.is_file() and STAMP.read_text("utf-8").startswith(wanted):
        return
    tell(f"Installing Touchline in {VENV}. This happens once, and takes a few minutes.")
    STAMP.unlink(missing_ok=True)
    if not (has_python and shutil.which("pip", path=SCRIPTS)) and not succeeds(
        sys.executable, "-m", "venv", "--clear", VENV
    ):
        sys.exit(f"{VENV} cannot be made. On Debian and Ubuntu: sudo apt-get install python3-venv")
    pip, needed = (SCRIPTS / "python", "-m", "pip"), requirements(["dev"] if for_tests else [])
    if has_python:
        succeeds(*pip, "uninstall", "-q", "-y", *desktop.RUNTIME_BUILDS)
    if not (
        succeeds(*pip, "install", "-c", CONSTRAINTS, *needed)
        and succeeds(*pip, "install", "--no-deps", "-e", ROOT)
    ):
        sys.exit("The install failed, for the reason above. Run the same command again to resume it.")
    # pip compiles no editable install, and where Python may not write bytecode every start would pay for it.
    succeeds(SCRIPTS / "python", "-m", "compileall", "-q", ROOT / "engine", ROOT / "app")
    STAMP.write_text(wanted, "utf-8")


def provide_qt_libraries() -> None:
    """Installs them only where that needs no password."""
    missing = desktop.missing_libraries()
    if not missing:
        return
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if not as_root or (shutil.which("sudo") and succeeds(*as_root, "true")):
        tell(f"Installing the system libraries that Qt needs: {', '.join(missing)}")
        for command in desktop.install_commands(missing):
            succeeds(*as_root, *command)
        missing = desktop.missing_libraries()
    if missing:
        tell(desktop.install_advice(missing))


def main(arguments: list[str]) -> None:
    # Windows reports the processor, but it is Python's own build that decides the wheels.
    machine = sysconfig.get_platform().removeprefix("win-") if os.name == "nt" else platform.machine()
    if trouble := desktop.why_unsupported(sys.platform, machine, sys.version_info[:2], platform.mac_ver()[0]):
        sys.exit(trouble)
    testing = arguments[:1] == ["test"]
    install(testing)
    provide_qt_libraries()
    if testing:
        os.chdir(ROOT)
        command = [str(SCRIPTS / "python"), "-m", "pytest", *arguments[1:]]
    else:
        command = [str(SCRIPTS / "touchline"), *arguments]
    if not testing:
        os.environ["TOUCHLINE_INSTALL"] = str(CONSTRAINTS)
    if os.name == "nt":  # Its exec returns to the prompt while the program is still running.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to resume.")
    except OSError as error:
        sys.exit(f"Touchline cannot be set up: {error}")

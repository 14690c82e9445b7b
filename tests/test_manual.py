"""The manual is true: its commands run, its links lead somewhere, and it names every licence."""

import os
import re
import shlex
import subprocess
import sys
import time
import tomllib
from importlib import metadata
from pathlib import Path

import pytest

from generated import timed_video
from touchline.cli import COMMANDS

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text("utf-8")
LINES = [shlex.split(line, comments=True) for line in re.findall(r"^(?:python3|\.venv/bin/).*", README, re.M)]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"), *ROOT.glob("resources/**/*.md")]


def test_the_readmes_launcher_commands_run():
    if Path(sys.prefix).resolve() != (ROOT / ".venv").resolve():
        pytest.skip("the launcher would have to install first")
    headless = {
        name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name
    }
    demo, test = ([sys.executable, *line[1:]] for line in LINES if line[0] == "python3")
    assert "1-0" in subprocess.check_output(demo, cwd=ROOT, env=headless, text=True)
    assert "passed" in subprocess.check_output([*test, "tests/match/test_clock.py"], cwd=ROOT, text=True)


def test_the_readmes_touchline_commands_run(tmp_path, library):
    timed_video(tmp_path / "match.mp4", 780, 1, keyframe_every=10)
    for name, content in re.findall(r"`(\w+\.csv)`[^`]*```csv\n(.*?)```", README, re.S):
        (tmp_path / name).write_text(content, "utf-8")
    window, *others = (
        [sys.executable, "-m", "touchline", *line[1:]] for line in LINES if line[0] != "python3"
    )
    with subprocess.Popen(
        window, cwd=tmp_path, env={**os.environ, "XDG_CONFIG_HOME": str(tmp_path)}
    ) as shown:
        while shown.poll() is None and not library.matches():
            time.sleep(0.1)
        assert shown.poll() is None
        shown.kill()
    said = [subprocess.check_output(command, cwd=tmp_path, text=True) for command in others]
    assert "Okafor" in (tmp_path / "match.srt").read_text("utf-8")
    assert "1 goal" in said[-1]


def test_every_command_is_documented():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"`touchline {name}" not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_dependency_has_its_licence_listed():
    listed = re.sub(r"[^a-z0-9]", "", (ROOT / "docs" / "licences.md").read_text("utf-8").lower())
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    names = {re.match(r"[a-z]+", requirement.lower())[0] for requirement in wanted}
    assert {name for name in names if name not in listed} == set()


@pytest.mark.parametrize("package", ["insightface", "SoccerNet", "opencv-python"])
def test_no_dependency_brings_a_package_that_does_harm(package):
    """Non-commercial weights, a downloader that reports its use, and a Qt plugin that aborts the window."""
    assert list(metadata.distributions(name=package)) == []


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```python" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_python_examples_run(page, tmp_path):
    (tmp_path / "events.csv").write_text(re.search(r"```csv\n(.*?)```", README, re.S)[1], "utf-8")
    for example in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S):
        assert subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path)


def test_the_python_names_of_the_manual_exist():
    names = re.findall(r"`(touchline\.[\w.]+)", (ROOT / "docs" / "python.md").read_text("utf-8"))
    resolve = "import pkgutil, sys; assert all(callable(pkgutil.resolve_name(n)) for n in sys.argv[1:])"
    for trains in (False, True):  # FAISS and torch never share a process.
        # With a colon, a module that cannot be imported says why.
        chosen = [":".join(name.rsplit(".", 1)) for name in names if (".training." in name) == trains]
        done = subprocess.run([sys.executable, "-c", resolve, *chosen], capture_output=True, text=True)
        assert chosen and done.returncode == 0, done.stderr

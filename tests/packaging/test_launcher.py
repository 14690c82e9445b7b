"""The launcher's decisions. Commands are recorded and not run; CI runs it for real from a fresh clone."""

import importlib.util
import shutil
from pathlib import Path

import pytest

from touchline import desktop

REPOSITORY = Path(__file__).parents[2]


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    root = tmp_path / "Beşiktaş – Atlético"
    shutil.copytree(REPOSITORY / "packaging", root / "packaging")
    shutil.copy(REPOSITORY / "pyproject.toml", root)
    monkeypatch.syspath_prepend(str(tmp_path))  # Restores sys.path, which the launcher extends.
    spec = importlib.util.spec_from_file_location("launch", root / "packaging" / "launch.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ran, module.failing = [], None

    def record(*command):
        module.ran.append(" ".join(map(str, command)))
        if "venv" in command:
            module.SCRIPTS.mkdir(parents=True)
            for name in ("python", "pip", "python.exe", "pip.exe"):
                (module.SCRIPTS / name).touch(0o755)
        return module.failing not in command

    module.succeeds = record
    return module


def installs(launcher, for_tests=False):
    launcher.ran.clear()
    launcher.install(for_tests)
    return [command for command in launcher.ran if " pip install " in command]


def test_it_installs_once_and_adds_the_test_tools_when_asked(launcher):
    needed, project = installs(launcher)
    assert (
        project.endswith(f"-e {launcher.ROOT}")
        and "kloppy" in needed
        and "torch" not in needed.partition("constraints.txt")[2]
    )
    assert not installs(launcher)
    assert {"pytest", "torch>=2.9"} <= set(installs(launcher, for_tests=True)[0].split())
    assert not installs(launcher, for_tests=True)
    assert not installs(launcher)


def test_a_changed_project_or_a_failed_install_is_installed_again(launcher):
    project = launcher.ROOT / "pyproject.toml"
    original = project.read_bytes()
    installs(launcher)
    project.write_bytes(original + b"\n")
    launcher.failing = "pip"
    with pytest.raises(SystemExit, match="again"):
        installs(launcher)
    project.write_bytes(original)
    launcher.failing = None
    assert installs(launcher)
    assert not [c for c in launcher.ran if " -m venv " in c]  # What was already downloaded is kept.


@pytest.fixture
def lacking_cursor(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr(desktop, "_loads", lambda name: name != "libxcb-cursor.so.0")
    monkeypatch.setattr(shutil, "which", lambda name: name in ("apt-get", "sudo"))


def test_root_gets_the_missing_libraries_installed(launcher, lacking_cursor, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 0, raising=False)
    launcher.provide_qt_libraries()
    assert launcher.ran == ["apt-get update", "apt-get install -y libxcb-cursor0"]


def test_others_get_the_exact_command(launcher, lacking_cursor, monkeypatch, capsys):
    monkeypatch.setattr("os.geteuid", lambda: 1000, raising=False)
    launcher.failing = "sudo"
    launcher.provide_qt_libraries()
    assert launcher.ran == ["sudo -n true"]
    assert "sudo apt-get install -y libxcb-cursor0" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("variables", "obstacle"),
    [
        ({}, "no display"),
        ({"DISPLAY": ":7"}, "libxcb-cursor0"),
        ({"WAYLAND_DISPLAY": "wayland-0"}, None),
        ({"QT_QPA_PLATFORM": "offscreen"}, None),
    ],
)
def test_what_keeps_the_window_from_opening(lacking_cursor, monkeypatch, variables, obstacle):
    monkeypatch.setattr("os.environ", variables)
    assert obstacle in desktop.why_no_window() if obstacle else desktop.why_no_window() is None


@pytest.mark.parametrize(
    ("system", "card", "build"),
    [
        ("win32", "581.29, 8.9", "onnxruntime-gpu[cuda,cudnn]"),
        ("win32", "581.29, 6.1", "onnxruntime-directml"),
        ("win32", "", "onnxruntime-directml"),
        ("linux", "550.54.14, 8.6", "onnxruntime"),
        ("linux", "580.65.06, 7.5\n580.65.06, 7.5", "onnxruntime-gpu[cuda,cudnn]"),
    ],
)
def test_one_onnx_runtime_is_chosen_for_the_card(launcher, monkeypatch, system, card, build):
    monkeypatch.setattr("sys.platform", system)
    monkeypatch.setattr("platform.machine", lambda: "AMD64")
    monkeypatch.setattr("subprocess.check_output", lambda *_, **__: card)
    assert [line for line in launcher.requirements(["dev"]) if "onnxruntime" in line] == [f"{build}>=1.24"]

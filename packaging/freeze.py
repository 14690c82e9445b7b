"""Builds the frozen app in dist/touchline, and checks it. Run it with the Python that has Touchline."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

ROOT = Path(__file__).resolve().parent.parent
BUILD, APP = ROOT / "build", ROOT / "dist" / "touchline"
ICON = ROOT / "resources" / "touchline_resources" / "icons" / "touchline.svg"
_WINDOW_S = 15


def draw_icon(path: Path) -> None:
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(path))


def build() -> None:
    BUILD.mkdir(exist_ok=True)
    draw_icon(BUILD / "touchline.png")
    places = "--workpath", str(BUILD), "--distpath", str(APP.parent)
    recipe = str(ROOT / "packaging" / "touchline.spec")
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", *places, recipe], check=True)
    shutil.copy(ROOT / "docs" / "licences.md", APP)
    if sys.platform == "linux":
        shutil.copy(ROOT / "packaging" / "touchline.desktop", APP)
        shutil.copy(ICON, APP)


def smoke_test() -> None:
    """With an empty cache, as on a user's machine."""
    program = str(APP / "touchline")
    with tempfile.TemporaryDirectory() as scratch:
        places = {"TOUCHLINE_CACHE": scratch, "TOUCHLINE_LIBRARY": f"{scratch}/library.db"}
        environment = {**os.environ, **places, "XDG_CONFIG_HOME": scratch}
        environment.setdefault("QT_QPA_PLATFORM", "offscreen")
        for arguments in (["demo", "-o", "demo.json", "-o", "demo.html"], ["similar", "goal"], ["doctor"]):
            subprocess.run([program, *arguments], cwd=scratch, env=environment, check=True)
        events = json.loads(Path(scratch, "demo.json").read_text("utf-8"))["events"]
        if not any(event["commentary"] for event in events):
            sys.exit("The frozen app wrote no commentary.")
        try:
            subprocess.run([program, "demo"], cwd=scratch, env=environment, timeout=_WINDOW_S, check=False)
        except subprocess.TimeoutExpired:
            return
        sys.exit("The frozen app's window closed by itself.")


if __name__ == "__main__":
    build()
    smoke_test()
    print(APP)

"""Nothing leaves the machine: every proxy variable points at a listener, which must hear nothing."""

import os
import select
import socket
import subprocess
import sys

from generated import timed_video

# ONNX Runtime's uploader waits about ten seconds, so the process outlives that.
ANALYST = """
import sys, time
start = time.monotonic()
import touchline.cli
from touchline.perception.health import examine
examine()
for line in ("run m.mp4 --events e.csv --scan -o m.html -o m.srt", "batch . -o out --workers 2"):
    touchline.cli.build_app()(line.split(), standalone_mode=False)
time.sleep(max(0, 17 - (time.monotonic() - start)))
"""


def test_an_analysis_with_empty_caches_contacts_nobody(tmp_path):
    timed_video(tmp_path / "m.mp4", 8, 5)
    (tmp_path / "e.csv").write_text("time,type,team\n3,goal,Northfield\n5,,\n")
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        kept = {
            k: v
            for k, v in os.environ.items()
            if "PROXY" not in k.upper() and "TELEMETRY" not in k and k != "CI"
        }
        proxies = {
            spelt(f"{kind}_proxy"): address
            for kind in ("http", "https", "all")
            for spelt in (str.lower, str.upper)
        }
        caches = {name: str(tmp_path / ".cache") for name in ("TOUCHLINE_CACHE", "HF_HOME", "XDG_CACHE_HOME")}
        subprocess.run([sys.executable, "-c", ANALYST], cwd=tmp_path, env=kept | proxies | caches, check=True)
        assert select.select([proxy], [], [], 0)[0] == []
    assert (tmp_path / "m.srt").read_text("utf-8")

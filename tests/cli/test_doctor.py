import json

from typer.testing import CliRunner

from touchline.cli import build_app


def doctor():
    result = CliRunner().invoke(build_app(), ["doctor", "--json"], catch_exceptions=False)
    return result.exit_code, {finding["topic"]: finding for finding in json.loads(result.stdout)}


def test_it_reports_on_this_machine_and_downloads_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path / "cache"))
    _, findings = doctor()
    assert list(findings) == ["ONNX Runtime", "Device", "Codecs", "Encoder", "OCR", "Window"]
    assert findings["ONNX Runtime"]["ok"] and findings["Codecs"]["ok"]
    assert findings["Encoder"]["text"].startswith("none")
    assert not (tmp_path / "cache").exists()


def test_two_onnx_runtimes_are_a_fault(tmp_path, monkeypatch):
    for name in ("onnxruntime", "onnxruntime_gpu"):
        (tmp_path / f"{name}-1.0.dist-info").mkdir()
        (tmp_path / f"{name}-1.0.dist-info" / "METADATA").write_text(
            f"Name: {name.replace('_', '-')}\nVersion: 1.0"
        )
    monkeypatch.syspath_prepend(str(tmp_path))
    status, findings = doctor()
    assert status == 1
    assert "two builds" in findings["ONNX Runtime"]["text"]

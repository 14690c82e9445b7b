"""Weights of the kind that release 0.1 trained, whose Q-Former reads a frame encoder's vectors."""

import json
import shutil
import tempfile
from functools import cache
from pathlib import Path

import onnx

import touchline_resources
from touchline.analysis import Analyser
from touchline.runtime.cache import DEFAULT_ENCODER

_QFORMER = """
<ir_version: 8, opset_import: ["" : 17]>
qformer (float[rows, frames, 768] features, float[rows, frames] offsets_s, bool[rows, frames] real)
    => (float[rows, 1, 96] tokens)
<int64[1] first = {0}, int64[1] last = {96}, int64[1] axis = {2}> {
    mean = ReduceMean <axes = [1]> (features)
    tokens = Slice(mean, first, last, axis)
}
"""


@cache
def _scratch():
    scratch = tempfile.TemporaryDirectory()
    folder = Path(shutil.copytree(touchline_resources.WEIGHTS, scratch.name, dirs_exist_ok=True))
    onnx.save(onnx.parser.parse_model(_QFORMER), folder / "qformer.onnx")
    manifest = json.loads((folder / "manifest.json").read_text("utf-8"))
    del manifest["reported_kinds"]
    manifest |= {"encoder": DEFAULT_ENCODER, "feature_size": 768}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return scratch


def analyser_of_frames():
    return Analyser(Path(_scratch().name))

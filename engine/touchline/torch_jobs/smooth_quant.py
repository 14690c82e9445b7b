"""Evens out a transformer's activations before int8 quantisation, as SmoothQuant does.

A few channels of each LayerNorm's output are far larger than the rest, and would set the scale for all.
Dividing them there and multiplying them back in the next weights changes neither the result nor the cost.
"""

from collections import defaultdict

import numpy as np
import onnx
from onnx import numpy_helper

from touchline.runtime.sessions import open_session


def smooth(model: onnx.ModelProto, pictures: np.ndarray) -> None:
    """Changes the model in place. `pictures` show which channels are large."""
    weights = {weight.name: weight for weight in model.graph.initializer}
    readers = defaultdict(list)
    for node in model.graph.node:
        for name in node.input:
            readers[name].append(node)

    def own_weight(name: str) -> bool:
        return name in weights and len(readers[name]) == 1

    norms = [
        node
        for node in model.graph.node
        if node.op_type == "LayerNormalization"
        and all(map(own_weight, node.input[1:]))
        and readers[node.output[0]]
        and all(after.op_type == "MatMul" and own_weight(after.input[1]) for after in readers[node.output[0]])
    ]
    for norm, peaks in zip(norms, _peaks(model, [norm.output[0] for norm in norms], pictures), strict=True):
        following = [weights[after.input[1]] for after in readers[norm.output[0]]]
        rows = np.abs(np.hstack([numpy_helper.to_array(weight) for weight in following])).max(axis=1)
        factors = np.sqrt(peaks.clip(1e-3) / rows.clip(1e-3))
        for name in norm.input[1:]:
            _scale(weights[name], 1 / factors)
        for weight in following:
            _scale(weight, factors[:, None])


def _peaks(model: onnx.ModelProto, names: list[str], pictures: np.ndarray) -> list[np.ndarray]:
    """The largest magnitude in each channel of these tensors."""
    if not names:
        return []
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    session = open_session(model.SerializeToString())
    del model.graph.output[-len(names) :]
    return [np.abs(t).reshape(-1, t.shape[-1]).max(axis=0) for t in session.run(names, {"pixels": pictures})]


def _scale(weight: onnx.TensorProto, factors: np.ndarray) -> None:
    weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight) * factors, weight.name))

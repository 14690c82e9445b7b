import numpy as np
from onnx import numpy_helper, parser

from touchline.runtime.sessions import open_session
from touchline.torch_jobs.smooth_quant import smooth

GRAPH = """
<ir_version: 9, opset_import: ["": 18]>
block (float[N, 8] pixels) => (float[N, 4] out) {
    normed = LayerNormalization(pixels, gain, bias)
    out = MatMul(normed, weight)
}
"""


def test_smoothing_shrinks_an_outlier_and_keeps_the_result():
    random = np.random.default_rng(0)
    model = parser.parse_model(GRAPH)
    values = {
        "gain": np.array([100, *[1] * 7]),
        "bias": random.random(8),
        "weight": random.normal(size=(8, 4)),
    }
    model.graph.initializer.extend(
        numpy_helper.from_array(v.astype(np.float32), k) for k, v in values.items()
    )
    inputs = {"pixels": random.normal(size=(50, 8)).astype(np.float32)}
    before = open_session(model.SerializeToString()).run(None, inputs)
    smooth(model, inputs["pixels"])
    assert np.allclose(open_session(model.SerializeToString()).run(None, inputs), before, atol=1e-3)
    gain = numpy_helper.to_array(model.graph.initializer[0])
    assert gain[0] / np.median(gain) < 20

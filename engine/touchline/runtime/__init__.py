"""ONNX sessions, the model cache and the decoding loop."""

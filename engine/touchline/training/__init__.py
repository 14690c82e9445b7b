"""Torch modules, data sets, trainers and ONNX export."""

"""Benchmarks. Each part has a `measure` that returns plain values."""

"""A generated sample match, whose script also gives tests their ground truth."""

from touchline.demo.store import prepare_demo

__all__ = ["prepare_demo"]

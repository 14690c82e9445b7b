"""Weights of the kind that release 0.1 trained, whose Q-Former reads a frame encoder's vectors."""

from dataclasses import replace

from touchline.analysis import Analyser
from touchline.runtime.cache import DEFAULT_ENCODER


def analyser_of_frames():
    analyser = Analyser()
    analyser.weights = replace(analyser.weights, encoder=DEFAULT_ENCODER)
    return analyser

"""From a stored match to its commentary: `observe` reads video, `write` never does, `analyse` is both."""

from touchline.analysis.analyser import Analyser, Analysis, Observation

__all__ = ["Analyser", "Analysis", "Observation"]

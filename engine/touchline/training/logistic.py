"""Small logistic regressions."""

import numpy as np

from touchline.perception.spotter.peaks import logistic

_MOST_ROUNDS = 50


def fit_logistic(
    inputs: np.ndarray, targets: np.ndarray, stiffness: np.ndarray | float, prior: np.ndarray | float = 0.0
) -> np.ndarray:
    """Newton's method, with each weight drawn towards its prior."""
    stiffness = np.broadcast_to(stiffness, inputs.shape[1])
    weights = np.zeros(inputs.shape[1])
    for _ in range(_MOST_ROUNDS):
        chances = logistic(inputs @ weights.astype(inputs.dtype))
        slope = inputs.T @ (chances - targets) + stiffness * (weights - prior)
        curvature = (inputs.T * (chances * (1 - chances))) @ inputs + np.diag(stiffness)
        step = np.linalg.solve(curvature, slope)
        weights -= step / max(1.0, float(np.abs(step).max()) / 2)
        if np.abs(step).max() < 1e-3:
            break
    return weights
